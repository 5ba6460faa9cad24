/** A `test` whose page is served by a static host that the test can break, swap or shut down. */

import { test as base } from "./fixtures";
import { startHost } from "./host.mjs";
import { watchWorker } from "./probes.mjs";

export const test = base.extend<{ host: Awaited<ReturnType<typeof startHost>> }>({
  host: async ({ page }, use) => {
    const host = await startHost();
    await watchWorker(page);
    await use(host);
    host.close();
  },
});
