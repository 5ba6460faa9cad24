import "../ui/ui.css";
import "./app.css";
import { LevelList } from "../home/LevelList";
import { PlayScreen } from "../play/PlayScreen";
import { lazy } from "../ui/lazy";
import { Banners } from "./Banners";
import { catalog, levelById } from "./catalog";
import { Header } from "./Header";
import { splitLink } from "./links";
import { type Visit, visit } from "./route";
import { UnknownLink } from "./UnknownLink";

const Codex = lazy(() => import("../codex/Codex").then((module) => module.Codex));

export function App() {
  return (
    <>
      <Header />
      <Banners />
      <Screen visit={visit.value} />
      <footer class="site-footer">
        Bellman {catalog.version} · Every run is real, and happens on your own device ·{" "}
        <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}

function Screen({ visit }: { visit: Visit }) {
  const { id, query } = splitLink(visit.link);
  if (id === "levels" || (id === "" && query.size === 0)) return <LevelList />;
  if (id === "codex") return <Codex />;
  const place =
    id === "workbench"
      ? catalog.worlds.find((world) => query.size === 0 || world.id === query.get("world"))
      : levelById(id);
  if (!place || visit.link.length > catalog.limits.link_characters) {
    return <UnknownLink key={visit.number} link={visit.link} />;
  }
  return <PlayScreen key={visit.number} place={place} visit={visit} />;
}
