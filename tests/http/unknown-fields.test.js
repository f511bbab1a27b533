// Tests the hint in the error for an unknown field: a similar name, the route that has the field,
// or the list of valid fields.
import { it } from 'node:test';
import { assertProblem, withService } from '../support/suite.js';

withService('an unknown field', (service) => {
  for (const [path, field, detail] of [
    ['/jump', 'hieght', /did you mean height\?$/],
    ['/jump', 'apex', /did you mean apex_time\?$/],
    ['/jump', 'fsp', /did you mean fps\?$/],
    ['/bounce', 'restitusion', /did you mean restitution\?$/],
    ['/bounce', 'initial_velocity', /^initial_velocity is not a field of this route, but of \/jump$/],
    ['/jump', 'target_velocity', /but of \/aim$/],
    ['/jump', 'Flight-Time', /but of \/aim$/],
    ['/aim', 'solid', /but of \/level$/],
    ['/jump', 'colour', /is not a known field; there are height, apex_time, .*, body$/],
    ['/jump', 'z', /there are height/],
    ['/jump', 'origin.z', /there are x, y$/],
  ]) {
    it(`is answered with ${detail.source} for ${field} on ${path}`, async () =>
      assertProblem(await service.post(path, `${field}=1`),
        { code: 'unknown_field', field, detail }));
  }
});
