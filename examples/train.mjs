// Trains a definition model on a Wikipedia dump, with no labels, saves it, and finds the definitions in other text.
//
//     node train.mjs simplewiki-latest-pages-articles.xml.bz2 manual/
import { DefinitionModel } from 'lexmine';

const [dump, documents] = process.argv.slice(2);

const trained = await DefinitionModel.train({ definitions: dump });
await trained.save('wiki.model');

const model = await DefinitionModel.load('wiki.model');
for await (const { term, definition } of model.extract(documents)) console.log(`${term.text}: ${definition.text}`);
