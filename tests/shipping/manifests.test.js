// Validates compose.yaml with Docker Compose, and kubernetes.yaml with a real API server.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { root } from '../support/service.js';
import { assertLike } from '../support/suite.js';
import { freePorts, readSource, run, scratchFolder, startDaemon, tool, until } from './support.js';

const imagePort = Number(/^EXPOSE (\d+)/m.exec(readSource('Dockerfile'))[1]);
const MAX_DRAIN_SECONDS = 25; // how long arcd waits for requests in flight when it stops

describe('compose.yaml', () => {
  const read = () => JSON.parse(run(tool('bin/docker-compose'),
    ['--file', `${root}docker/compose.yaml`, 'config', '--format', 'json'])).services;

  it('confines both services, and gives them time to drain', () => {
    const { arcd, nginx } = read();
    for (const service of [arcd, nginx]) {
      assertLike(service, { read_only: true, cap_drop: ['ALL'] });
      assert.ok(parseInt(service.stop_grace_period) > MAX_DRAIN_SECONDS);
    }
  });

  it('agrees with the Dockerfile and nginx.conf', () => {
    const { arcd, nginx } = read();
    assertLike(arcd, { build: { context: root.slice(0, -1) }, deploy: { replicas: 2 } });
    assertLike(nginx.volumes, [{ source: `${root}docker/nginx.conf` }]);
    const configuration = readSource('docker/nginx.conf');
    assert.ok(configuration.includes(`server arcd:${imagePort} `));
    assert.ok(configuration.includes(`listen ${nginx.ports[0].target};`));
  });
});

describe('kubernetes.yaml', () => {
  const manifests = readSource('docker/kubernetes.yaml');
  const folder = scratchFolder();
  const token = randomUUID();
  const daemons = [];
  let server;

  const kubectl = (args, input) => run(tool('bin/kubectl'), [
    '--kubeconfig=/dev/null', `--cache-dir=${folder}/cache`, `--server=${server}`,
    `--token=${token}`, `--certificate-authority=${folder}/apiserver.crt`, ...args,
  ], { input });
  const apply = (text, ...flags) => kubectl(
    ['apply', '--validate=strict', '--warnings-as-errors', '--filename=-', ...flags], text);

  before(async () => {
    const ports = await freePorts(3);
    const [store, peer] = ports.map((port) => `http://127.0.0.1:${port}`);
    server = `https://127.0.0.1:${ports[2]}`;
    writeFileSync(`${folder}/tokens`, `${token},tester,1,system:masters\n`);
    run('openssl', ['genrsa', '-out', `${folder}/key`]);
    daemons.push(startDaemon(tool('bin/etcd'), [
      `--data-dir=${folder}/etcd`, `--listen-client-urls=${store}`,
      `--advertise-client-urls=${store}`, `--listen-peer-urls=${peer}`,
    ]));
    daemons.push(startDaemon(tool('bin/kube-apiserver'), [
      `--etcd-servers=${store}`, `--cert-dir=${folder}`, `--token-auth-file=${folder}/tokens`,
      '--bind-address=127.0.0.1', '--advertise-address=127.0.0.1', `--secure-port=${ports[2]}`,
      '--endpoint-reconciler-type=none', `--service-account-issuer=${server}`,
      `--service-account-key-file=${folder}/key`,
      `--service-account-signing-key-file=${folder}/key`,
    ]));
    await until(() => kubectl(['get', '--raw=/readyz']), () => daemons[1].log.slice(-2000));
    const label = 'pod-security.kubernetes.io/warn=restricted';
    await until(() => kubectl(['label', 'namespace', 'default', label]));
  });
  after(() => Promise.all(daemons.map((daemon) => daemon.stop('SIGKILL'))));

  it('is accepted under the restricted pod security standard, and is consistent', () => {
    const [deployment, service, autoscaler, budget] = JSON.parse(apply(manifests, '-ojson')).items;
    const { metadata: { labels }, spec: pod } = deployment.spec.template;
    const [container] = pod.containers;
    const [port] = container.ports;
    const probe = { httpGet: { path: '/healthz', port: port.name } };

    assertLike(container, {
      image: `arcd:${process.env.ARCD_VERSION}`,
      ports: [{ containerPort: imagePort }],
      readinessProbe: probe,
      livenessProbe: probe,
      resources: { requests: { cpu: /./ }, limits: { cpu: /./, memory: /./ } },
      securityContext: { readOnlyRootFilesystem: true },
    });
    const pause = container.lifecycle.preStop.sleep.seconds;
    assert.ok(pod.terminationGracePeriodSeconds > pause + MAX_DRAIN_SECONDS);
    assert.deepEqual(service.spec.selector, labels);
    assert.deepEqual(budget.spec.selector.matchLabels, labels);
    assertLike(service.spec.ports, [{ targetPort: port.name }]);
    assertLike(autoscaler.spec.scaleTargetRef, { name: deployment.metadata.name });
  });

  it('would be refused with a misspelt field or a privilege', () => {
    const applyEdited = (from, to) => () =>
      apply(manifests.replace(from, to), '--dry-run=server');
    assert.throws(applyEdited('livenessProbe', 'livenesProbe'), /unknown field/);
    assert.throws(applyEdited('Escalation: false', 'Escalation: true'), /PodSecurity/);
  });
});
