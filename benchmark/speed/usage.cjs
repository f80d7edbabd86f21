/** Loaded before a measured program, to write what it used to descriptor 3 as it exits. CommonJS loads the fastest. */
const { readFileSync, writeSync } = require('node:fs');

if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    // On Linux `maxRSS` starts from the size of the parent.
    const kilobytes =
      process.platform === 'linux' ? readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\s*(\d+)/)[1] : maxRSS;
    const usage = { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (kilobytes * 1024) / 1e6 };
    writeSync(3, JSON.stringify(usage));
  });
}
