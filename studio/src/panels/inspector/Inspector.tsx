import { computed } from "@preact/signals";
import { Crosshair, Dices, MousePointerClick, X } from "lucide-preact";
import type { AgentName } from "../../engine/protocol";
import { frame, ground, selectedAgent, setup, sideTab } from "../../state";
import { Button, Icon } from "../../ui";
import { following, toggleFollowing } from "../../view/shown";
import { cssColor } from "../chart/color";
import { formatNumber } from "../chart/scale";
import { Diagram } from "./Diagram";
import "./inspector.css";
import { Pulls } from "./Pulls";
import { ScriptLines } from "./ScriptLines";

/** A hidden inspector does not follow the frames. */
const explanation = computed(() => (sideTab.value === "agent" ? frame.value?.explanation : null));
const livingSpecies = computed(
  () => frame.value?.species.map((each) => Number(each.ids.count > 0)).join("") ?? "",
);

function pickAny(index: number, species: string): void {
  const now = frame.peek();
  const span = now?.species[index]?.ids;
  const id = span && now.body.u32(span)[Math.floor(Math.random() * span.count)];
  if (id !== undefined) selectedAgent.value = { species, id };
}

function Picks() {
  return (
    <div class="inspector-picks">
      {setup.value?.species.map(({ name }, index) => (
        <Button
          key={name}
          look="outlined"
          icon={Dices}
          disabled={livingSpecies.value[index] !== "1"}
          onClick={() => pickAny(index, name)}
        >
          Any {name}
        </Button>
      ))}
    </div>
  );
}

/** Whether the last frame lacks it. The answer to a click is still on its way while it does not. */
function isGone({ species, id }: AgentName): boolean {
  const now = frame.value;
  const index = setup.value?.species.findIndex(({ name }) => name === species) ?? -1;
  const span = now?.species[index]?.ids;
  return !span || !now.body.u32(span).includes(id);
}

function Reasons({ agent }: { agent: AgentName }) {
  const found = explanation.value;
  if (found?.agent.species !== agent.species || found.agent.id !== agent.id) {
    if (sideTab.value !== "agent" || !isGone(agent)) return null;
    return (
      <>
        <p>
          It has died or was removed. Go back on the timeline to see its last steps, or choose
          another.
        </p>
        <Picks />
      </>
    );
  }
  const position = found.position.slice(0, ground.value?.dimensions).map((part) => part.toFixed(1));
  const statements = found.facts.filter(({ unit }) => unit === "flag");
  const numbers = found.facts.filter(({ unit }) => unit !== "flag");
  return (
    <>
      {statements.map(({ label }) => (
        <p key={label} class="error">
          It {label}.
        </p>
      ))}
      {found.pulls.length > 0 && <Pulls explanation={found} />}
      <dl class="facts">
        <div>
          <dt>position</dt>
          <dd>{position.join(", ")}</dd>
        </div>
        {numbers.map(({ label, value, unit }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              {formatNumber(value)} <span class="soft">{unit}</span>
            </dd>
          </div>
        ))}
      </dl>
      {found.scripts.map((script) => (
        <ScriptLines key={script.name} script={script} />
      ))}
    </>
  );
}

export function Inspector() {
  const agent = selectedAgent.value;
  const color = setup.value?.species.find(({ name }) => name === agent?.species)?.color ?? 0;
  const diagrams = setup.value?.diagramNames ?? [];
  return (
    <div class="inspector">
      {agent ? (
        <section aria-label="Chosen agent">
          <div class="inspector-head">
            <span class="inspector-swatch" style={{ background: cssColor(color) }} />
            <h2>
              {agent.species} {agent.id}
            </h2>
            <Button icon={Crosshair} pressed={following.value} onClick={toggleFollowing}>
              Follow
            </Button>
            <Button icon={X} label="Choose none" onClick={() => (selectedAgent.value = null)} />
          </div>
          <Reasons agent={agent} />
        </section>
      ) : ground.value?.hasCells ? (
        <section class="inspector-empty">
          <p>A board has no agents to inspect. Paint and erase its cells with the stage's tools.</p>
        </section>
      ) : (
        <section class="inspector-empty">
          <Icon of={MousePointerClick} size={26} />
          <p>
            Click an agent to see why it does what it does: whom it senses, and how each rule pulls
            it.
          </p>
          <Picks />
        </section>
      )}
      {diagrams.length > 0 && <Diagram names={diagrams} />}
    </div>
  );
}
