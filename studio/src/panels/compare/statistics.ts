export interface Interval {
  low: number;
  high: number;
}

export interface Estimate {
  count: number;
  /** null without values. */
  mean: number | null;
  /** Of the sample; null with fewer than two values, as is the interval. */
  deviation: number | null;
  /** Student's 95% confidence interval of the mean. */
  interval: Interval | null;
}

/**
 * The chance that |T| < √freedom × tan(angle). With whole degrees of freedom, integrating the
 * density by parts leaves a finite sum of powers of the cosine.
 */
function centralChance(angle: number, freedom: number): number {
  const cosine = Math.cos(angle);
  const odd = freedom % 2 === 1;
  let term = odd ? cosine : 1;
  let sum = 0;
  for (let power = odd ? 1 : 0; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return odd ? ((angle + Math.sin(angle) * sum) * 2) / Math.PI : Math.sin(angle) * sum;
}

/** The half width of the central 95% of Student's t distribution. */
export function t95(freedom: number): number {
  let low = 0;
  let high = Math.PI / 2;
  for (let halving = 0; halving < 55; halving++) {
    const middle = (low + high) / 2;
    if (centralChance(middle, freedom) < 0.95) low = middle;
    else high = middle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
}

export function estimate(values: readonly number[]): Estimate {
  const count = values.length;
  const first = values[0];
  if (first === undefined) return { count, mean: null, deviation: null, interval: null };
  // Counted from the first value, so that equal values have exactly no spread.
  const mean = first + values.reduce((sum, value) => sum + (value - first), 0) / count;
  if (count === 1) return { count, mean, deviation: null, interval: null };
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  const deviation = Math.sqrt(squares / (count - 1));
  const margin = (t95(count - 1) * deviation) / Math.sqrt(count);
  return { count, mean, deviation, interval: { low: mean - margin, high: mean + margin } };
}

/** Welch's test: how often chance would put two means so far apart. NaN if that cannot be told. */
export function chanceOfGap(a: Estimate, b: Estimate): number {
  const errorOf = ({ deviation, count }: Estimate) => (deviation ?? NaN) ** 2 / count;
  const [gap, error] = [Math.abs((a.mean ?? NaN) - (b.mean ?? NaN)), errorOf(a) + errorOf(b)];
  if (error === 0) return gap > 0 ? 0 : 1;
  const exact = error ** 2 / (errorOf(a) ** 2 / (a.count - 1) + errorOf(b) ** 2 / (b.count - 1));
  const freedom = Math.floor(exact + 1e-9);
  return 1 - centralChance(Math.atan(gap / Math.sqrt(error * freedom)), freedom);
}

/** Holm's method: with 95% confidence, all of these pairs differ. The higher of each comes first. */
export function differingPairs<One extends Estimate>(estimates: readonly One[]): [One, One][] {
  const falling = [...estimates].sort((a, b) => (b.mean ?? 0) - (a.mean ?? 0));
  const pairs = falling
    .flatMap((high, index) => falling.slice(index + 1).map((low): [One, One] => [high, low]))
    .map((pair) => ({ pair, chance: chanceOfGap(...pair) }))
    .filter(({ chance }) => !Number.isNaN(chance));
  const chances = pairs.map(({ chance }) => chance).sort((a, b) => a - b);
  const doubtful = chances.find((chance, rank) => chance >= 0.05 / (chances.length - rank));
  return pairs.filter(({ chance }) => chance < (doubtful ?? Infinity)).map(({ pair }) => pair);
}
