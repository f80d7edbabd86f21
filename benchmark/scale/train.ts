/** `train.ts DEFINITIONS BACKGROUND OUT [--paper]`: what `lexmine train` does, with a line as each stage starts. */
import { DefinitionModel, type Progress } from 'lexmine';

const [definitions, background, out, paper] = process.argv.slice(2);
let current = '';

function onProgress({ stage }: Progress): void {
  if (stage === current) return;
  current = stage;
  const megabytes = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
  console.error(`  ${process.uptime().toFixed(0).padStart(5)} s  ${String(megabytes).padStart(5)} MB  ${stage}`);
}

const model = await DefinitionModel.train(
  { definitions, background },
  { language: 'en', paper: paper === '--paper', onProgress },
);
await model.save(out);
