import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  root: "web",
  base: "./",
  worker: { format: "es" },
  plugins: [VitePWA({ manifest: false, injectRegister: false })],
});
