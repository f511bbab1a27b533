/* Receives request bodies, and accounts for their memory in the body budget. */
#include "http/service.h"

enum {
    /* This much of each body is not charged to the budget, so that large uploads cannot starve
     * ordinary requests. */
    UNCHARGED_BYTES = 4 << 10,
    /* libmicrohttpd cannot send a reply in the middle of an upload, so a refused body is read to
     * its end, up to this length. */
    MAX_DISCARDED_BYTES = 128 << 20,
};

static size_t charged_size(size_t length) {
    return length > UNCHARGED_BYTES ? length - UNCHARGED_BYTES : 0;
}

static size_t budget_size(const struct arc_service *service) {
    return (size_t)service->options->body_budget << 20;
}

static bool refuse_busy(struct arc_problem *problem) {
    return arc_fail(problem, ARC_BUSY, NULL,
                    "the memory for request bodies (--body-budget) is taken; try again shortly");
}

/* Returns false, with the problem set, if the body is too large ever to be accepted, so that a
 * retry would not help. */
static bool check_size(const struct arc_service *service, const struct arc_route *route,
                       size_t length, struct arc_problem *problem) {
    return arc_routes_check_length(route, length, problem) &&
           (charged_size(length) <= budget_size(service) ||
            arc_fail(
                problem, ARC_TOO_LARGE, NULL,
                "the body is over the %u MiB that this server has for all bodies (--body-budget)",
                service->options->body_budget));
}

bool arc_upload_check(const struct arc_service *service, const struct arc_route *route,
                      size_t length, struct arc_problem *problem) {
    return check_size(service, route, length, problem) &&
           (!charged_size(length) ||
            service->body_bytes + charged_size(length) <= budget_size(service) ||
            refuse_busy(problem));
}

/* Charges the newly received bytes to the budget. Returns false if that exceeds it; they then stay
 * charged until arc_upload_free. */
static bool charge_budget(struct arc_upload *upload, struct arc_service *service) {
    size_t added = charged_size(upload->received) - upload->charged;
    upload->charged += added;
    return !added || atomic_fetch_add(&service->body_bytes, added) + added <= budget_size(service);
}

bool arc_upload_append(struct arc_upload *upload, struct arc_service *service,
                       const struct arc_route *route, struct arc_text chunk) {
    upload->received += chunk.length;
    if (upload->refused)
        return upload->received <= MAX_DISCARDED_BYTES;

    struct arc_problem problem;
    bool fits = arc_routes_check_length(route, upload->received, &problem) &&
                charge_budget(upload, service);
    if (fits)
        arc_buffer_append(&upload->body, chunk.data, chunk.length);
    upload->out_of_memory = upload->body.failed;
    upload->refused = !fits || upload->out_of_memory;
    if (upload->refused)
        arc_upload_free(upload, service);
    return true;
}

void arc_upload_explain_refusal(const struct arc_upload *upload, const struct arc_service *service,
                                const struct arc_route *route, struct arc_problem *problem) {
    if (check_size(service, route, upload->received, problem))
        (void)(upload->out_of_memory ? arc_fail_memory(problem) : refuse_busy(problem));
}

bool arc_service_reserve_reply_bytes(struct arc_service *service, size_t bytes) {
    size_t used = service->body_bytes;
    while (used + bytes <= budget_size(service) / 2)
        if (atomic_compare_exchange_weak(&service->body_bytes, &used, used + bytes))
            return true;
    return false;
}

void arc_upload_free(struct arc_upload *upload, struct arc_service *service) {
    if (upload->charged)
        service->body_bytes -= upload->charged;
    upload->charged = 0;
    arc_buffer_free(&upload->body);
}
