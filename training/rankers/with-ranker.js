// Loaded before the command, this puts the file that RANKER names in the place of the shipped glossary ranker.
import { shipped } from '../../dist/runtime/models.js';
import { native } from '../../dist/runtime/native.js';

await shipped('glossary.ranker', (job) => native.loadGlossaryRanker(job, process.env.RANKER));
