import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { App } from "./app/App";
import { openCatalog } from "./app/catalog";
import { courseFiles, watchLevelFiles } from "./app/levelFiles";
import { watchAddress } from "./app/route";
import { startEngine } from "./engine/client";
import { keepOffline } from "./engine/offline";
import { isFirstVisit, watchProgress } from "./progress/store";
import { LoadFailure } from "./ui/lazy";

const root = document.getElementById("app") as HTMLElement;

openCatalog().then(
  () => {
    startEngine(courseFiles());
    watchProgress();
    watchAddress(isFirstVisit());
    watchLevelFiles();
    render(<App />, root);
    keepOffline();
  },
  () =>
    render(
      <main class="message-screen">
        <h1>Bellman</h1>
        <LoadFailure />
      </main>,
      root,
    ),
);
