/** The entry for `require`. It hands on the ES module, so both ways of loading share one instance. */
import lexmine = require('./index.js');

export = lexmine;
