// Usage: npm run bench [-- SUITE...]. Every figure is a ratio of two things measured in this run.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const all = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);

for (const suite of chosen) {
  const { default: measure } = await import(`./suites/${suite}.js`);
  console.log(`\n${suite}`);
  for (const { name, value, baseline, limit, unit } of await measure()) {
    const times = value / baseline;
    const verdict = limit === undefined ? '' : `${times <= limit ? 'ok' : 'MISSED'}, at most ${limit}×`;
    console.log(
      `  ${name.padEnd(62)} ${times.toFixed(2).padStart(6)}×  (${value.toFixed(1)} / ${baseline.toFixed(1)} ${unit})  ${verdict}`,
    );
    if (times > limit) process.exitCode = 1;
  }
}
