import path from "node:path";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { bellman } from "./web/build/plugin.mjs";

export default defineConfig({
  root: "web",
  base: "./",
  worker: { format: "es" },
  // Named here because Vite finds them too late, and would reload the page when it does.
  optimizeDeps: { include: ["comlink", "workbox-window"] },
  build: {
    outDir: path.resolve(process.env.BELLMAN_SITE ?? "src/bellman/site"),
    emptyOutDir: true,
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
  plugins: [
    bellman(),
    VitePWA({
      strategies: "injectManifest",
      srcDir: "src/engine",
      filename: "sw.ts",
      manifest: false,
      injectRegister: false,
      injectManifest: {
        globPatterns: ["**/*"],
        maximumFileSizeToCacheInBytes: 2 ** 24,
        rollupFormat: "iife",
        // The service worker's own build does not inherit --logLevel.
        buildPlugins: { vite: [{ name: "quiet", config: () => ({ logLevel: "warn" }) }] },
      },
    }),
  ],
});
