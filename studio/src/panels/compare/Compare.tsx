import { useRef } from "preact/hooks";
import { aside, recipe, setup } from "../../state";
import "./compare.css";
import { CompareForm } from "./CompareForm";
import { chosenMeasure, outcome } from "./comparison";
import { Results } from "./Results";
import type { Measure } from "./study";

export function Compare() {
  // The results of another scenario keep the measure that they had.
  const measure = useRef<Measure | null>(null);
  if (outcome.value?.plan.recipe.name === recipe.value?.name) measure.current = chosenMeasure.value;
  const shown = measure.current ?? chosenMeasure.value;
  const ownSetup = aside.value?.setup ?? setup.value;
  const ownName = (aside.value?.document.recipe ?? recipe.value)?.name;
  return (
    <div class="compare">
      <p class="soft">
        One run cannot tell whether a parameter matters. Try a few values, each with several seeds.
      </p>
      {ownSetup && <CompareForm key={ownName} setup={ownSetup} />}
      {outcome.value && shown && <Results outcome={outcome.value} measure={shown} />}
    </div>
  );
}
