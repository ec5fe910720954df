/** Makes a function that runs each `act` once those before it have ended, well or not. */
export function oneAtATime() {
  let last: Promise<unknown> = Promise.resolve();
  return <Result>(act: () => Promise<Result>): Promise<Result> => {
    const done = last.then(() => act());
    last = done.catch(() => undefined);
    return done;
  };
}
