import { setup } from "../../state";
import { Dialog } from "../../ui";
import { byQuantity, inWords, plotted, setPlotted, splitMetric } from "./choice";

export function MetricsDialog({ onClose }: { onClose: () => void }) {
  const all = setup.value?.metricNames ?? [];
  const species = [...new Set(all.map((name) => splitMetric(name).species))];
  return (
    <Dialog title="Metrics to plot" onClose={onClose}>
      <table class="metrics-table">
        <thead>
          <tr>
            <th scope="col">Metric</th>
            {species.map((name) => (
              <th key={name} scope="col">
                {name || "whole world"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {byQuantity(all).map(([quantity, names]) => (
            <tr key={quantity}>
              <th scope="row">{inWords(quantity)}</th>
              {species.map((owner) => {
                const name = names.find((each) => splitMetric(each).species === owner);
                return (
                  <td key={owner}>
                    {name && (
                      <label>
                        <input
                          type="checkbox"
                          aria-label={name}
                          checked={plotted.value.includes(name)}
                          onChange={(event) => setPlotted([name], event.currentTarget.checked)}
                        />
                      </label>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
