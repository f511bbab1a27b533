// What a user's program does with the package. package.test.js runs it in each environment.

/** Resolves to what a module on this thread and one in workers make of a few calls. */
export async function useArcd({ ArcdError }, { loadArcd }) {
  const character = { jump: { height: 42, apex_time: 0.33 }, run_speed: 110, body: [10, 20] };
  const tmx = `<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
    <objectgroup name="Walls"><object id="1" x="0" y="144" width="320" height="16"/></objectgroup>
  </map>`;
  const results = [];
  for (const worker of [false, true]) {
    const arcd = await loadArcd({ worker });
    const level = await arcd.open(await arcd.level(new Blob([tmx])));
    const jump = await (level.sync ?? level).jump({ character, origin: [40, 150], snap: 'floor' });
    const search = { character, start: [40, 144], exit: [300, 140] };
    const stop = new AbortController();
    const aborted = level.reach(search, { signal: stop.signal }).catch((error) => error.name);
    stop.abort();
    const { complete } = await level.reach(search);
    level.close();
    const refusal = await level.jump({ character }).catch((error) => error);
    results.push({
      landing: [jump.end.x, jump.end.y],
      complete,
      wasAborted: await aborted === 'AbortError',
      refusal: refusal instanceof ArcdError && refusal.code,
    });
    arcd.close();
  }
  return results;
}
