// Preloaded into a job's process: prints its peak memory and its CPU time with each message that it sends.
const send = process.send?.bind(process);
const report = (step) => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  console.log(
    `used ${JSON.stringify({ step, megabytes: maxRSS / 976.6, seconds: (userCPUTime + systemCPUTime) / 1e6 })}`,
  );
};
if (send) process.send = (message) => (report(message.step ?? 'end'), send(message));
else process.on('exit', () => report('end'));
