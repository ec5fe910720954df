import { useComputed } from "@preact/signals";
import { Layers, LocateFixed, Maximize, Palette, Waves, ZoomIn, ZoomOut } from "lucide-preact";
import { words } from "../controls/labels";
import { frame, layer, maxAgents, selectedAgent, setup, tint } from "../state";
import { Button, Menu, MenuItem } from "../ui";
import { fit, following, showsTrails, toggleFollowing, zoom } from "./shown";
import {
  brushInHand,
  chosenSpecies,
  hasCells,
  whyNot,
  speciesToAdd,
  take,
  tool,
} from "./tools/choice";
import { zoomStep } from "./tools/keyboard";
import { cellToolList, toolList } from "./tools/list";

export function Tools() {
  const inHand = tool.value;
  const tools = hasCells.value ? cellToolList : toolList;
  return (
    <div class="stage-tools">
      <div class="stage-bar" role="group" aria-label="Tools">
        {tools.map(({ tool: one, key, icon, label, hint }) => (
          <Button
            icon={icon}
            label={label}
            shortcut={key}
            title={`${label} (${key})\n${whyNot(one) ?? hint}`}
            pressed={one === inHand}
            disabled={whyNot(one) !== null}
            onClick={() => take(one)}
          />
        ))}
      </div>
      {inHand !== "inspect" && inHand !== "polygon" && <BrushOptions />}
      {(inHand !== "inspect" || !selectedAgent.value) && (
        <p class="stage-hint">{tools.find((entry) => entry.tool === inHand)?.hint}</p>
      )}
    </div>
  );
}

function BrushOptions() {
  const { size, limits } = brushInHand.value;
  return (
    <div class="stage-bar stage-brush">
      {tool.value === "add" && (
        <select
          aria-label="Species to add"
          value={speciesToAdd.value}
          onChange={(event) => (chosenSpecies.value = event.currentTarget.value)}
        >
          {setup.value?.species.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      )}
      <input
        type="range"
        aria-label="Brush size"
        title="Brush size ([ and ])"
        {...limits}
        value={size.value}
        onInput={(event) => (size.value = event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** The 1991 report's four layers, which keep its names. */
const layerMeanings = new Map([
  ["friend-friend", "Friends, as they sense each other"],
  ["friend-foe", "Friends, as foes sense them"],
  ["foe-foe", "Foes, as they sense each other"],
  ["foe-friend", "Foes, as friends sense them"],
]);

function Choices(props: { of: typeof layer; none: string; names: string[] }) {
  return [null, ...props.names].map((name) => (
    <MenuItem
      checked={props.of.value === name}
      detail={layerMeanings.get(name ?? "")}
      onSelect={() => (props.of.value = name)}
    >
      {name?.split(".").map(words).join(" · ") ?? props.none}
    </MenuItem>
  ));
}

function AgentOptions() {
  return (
    <>
      <Button
        icon={Waves}
        label="Trails"
        shortcut="T"
        pressed={showsTrails.value}
        onClick={() => (showsTrails.value = !showsTrails.value)}
      />
      <Button
        icon={LocateFixed}
        label="Follow the selected agent"
        shortcut="O"
        pressed={following.value}
        disabled={!selectedAgent.value}
        onClick={toggleFollowing}
      />
    </>
  );
}

const usualAgents = maxAgents.peek();
const allAgents = 2 ** 31 - 1;

export function ViewOptions() {
  // As a text and a flag, so that a frame that changes neither draws no buttons.
  const ownValues = useComputed(() =>
    [...new Set(frame.value?.species.flatMap((species) => species.ownValues))].join("\n"),
  ).value;
  const isCrowd = useComputed(
    () =>
      (frame.value?.species.reduce((sum, { alive }) => sum + alive, 0) ?? 0) > usualAgents &&
      !hasCells.value,
  ).value;
  const layerNames = setup.value?.layerNames ?? [];
  const drawsAll = maxAgents.value === allAgents;

  return (
    <div class="stage-bar" role="group" aria-label="View">
      {isCrowd && (
        <Button
          title="Draw every agent, which is slower than a sample"
          pressed={drawsAll}
          onClick={() => (maxAgents.value = drawsAll ? usualAgents : allAgents)}
        >
          Draw all
        </Button>
      )}
      {layerNames.length > 0 && (
        <Menu icon={Layers} label="Field layer" class={layer.value ? "in-use" : ""}>
          <Choices of={layer} none="No layer" names={layerNames} />
        </Menu>
      )}
      {ownValues && (
        <Menu icon={Palette} label="Color by" class={tint.value ? "in-use" : ""}>
          <Choices of={tint} none="Species" names={ownValues.split("\n")} />
        </Menu>
      )}
      {!hasCells.value && <AgentOptions />}
      <Button
        class="stage-zoom"
        icon={ZoomOut}
        label="Zoom out"
        shortcut="-"
        onClick={() => zoom(1 / zoomStep)}
      />
      <Button
        class="stage-zoom"
        icon={ZoomIn}
        label="Zoom in"
        shortcut="+"
        onClick={() => zoom(zoomStep)}
      />
      <Button icon={Maximize} label="Show the whole world" shortcut="0" onClick={fit} />
    </div>
  );
}
