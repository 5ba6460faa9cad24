import "./play.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { BrokenLink } from "../app/BrokenLink";
import { isFromFile } from "../app/levelFiles";
import type { Visit } from "../app/route";
import { Coach } from "../coach/Coach";
import { Stars } from "../progress/Stars";
import type { LevelInfo, WorldInfo } from "../protocol/catalog";
import { Heading } from "../ui/Heading";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Prose } from "../ui/Prose";
import { WorldPicker } from "../workbench/WorldPicker";
import { Builder } from "./Builder";
import { Game } from "./game";
import { LinkNote } from "./LinkNote";

const Stage = lazy(() => import("../stage/Stage").then((module) => module.Stage));
const Traces = lazy(() => import("./Traces").then((module) => module.Traces));
const Details = lazy(() => import("../details/Details").then((module) => module.Details));
const RaceCoach = lazy(() => import("../race/RaceCoach").then((module) => module.RaceCoach));
const RaceTrack = lazy(() => import("../race/RaceTrack").then((module) => module.RaceTrack));

/** A level, or a world in the workbench. */
export function PlayScreen({ place, visit }: { place: LevelInfo | WorldInfo; visit: Visit }) {
  const [game] = useState(() => new Game(place, visit.link));
  useLayoutEffect(() => game.open(), [game]);

  const broken = game.editor.brokenLink.value;
  if (broken !== null) return <BrokenLink message={broken} instead={place} />;
  const { level } = game;
  return (
    <main class={level ? "play" : "play workbench"}>
      <div class="play-column">
        {level ? <Brief level={level} /> : <WorldPicker current={place.id} />}
        {visit.fromOutside && <LinkNote game={game} />}
        <Builder game={game} />
        {level?.race ? <RaceCoach game={game} level={level} /> : <Coach game={game} />}
      </div>
      <div class="play-column play-world">
        <World game={game} />
        {level?.race ? <RaceTrack game={game} /> : <Traces game={game} />}
      </div>
      {game.panel.value && <Details game={game} panel={game.panel.value} />}
    </main>
  );
}

function Brief({ level }: { level: LevelInfo }) {
  return (
    <div class="brief">
      <div class="brief-title">
        <Heading text={level.title} />
        <p class="eyebrow">
          {isFromFile(level) ? "Your own level" : `Level ${level.number} · ${level.chapter}`}
        </p>
        <Stars level={level} />
      </div>
      <p>
        <Prose text={level.story} />
      </p>
      <p class="goal">
        <strong>
          <Icon name="flag" filled /> Goal
        </strong>
        <span>
          <Prose text={level.goal} />
        </span>
      </p>
    </div>
  );
}

function World({ game }: { game: Game }) {
  const { run, editor } = game;
  return (
    <div class="stage-box">
      <Stage
        description={editor.description.value}
        live={run.working.value ? (run.progress.value?.live ?? null) : null}
        result={run.result.value}
      />
    </div>
  );
}
