// The public API of lexmine. Generated from src/ by `npm run build`: do not edit.
/// <reference lib="esnext.disposable" />

/** Every `code` that a `LexmineError` may have. */
export declare const ERROR_CODES: readonly [
	"INVALID_ARGUMENT",
	"INVALID_INPUT",
	"IO",
	"CONFLICT",
	"LIMIT",
	"DAMAGED_FILE",
	"NEWER_FORMAT",
	"UNSUPPORTED_LANGUAGE",
	"UNSUPPORTED_PLATFORM",
	"EMPTY_CORPUS",
	"SEED_NOT_FOUND",
	"NETWORK",
	"INTERNAL"
];
/** What went wrong, for programs. `INVALID_ARGUMENT` is a wrong call, and `INTERNAL` a fault in lexmine. */
export type ErrorCode = (typeof ERROR_CODES)[number];
/** The only error that lexmine throws, apart from an aborted signal's reason. Its message is one line. */
export declare class LexmineError extends Error {
	/** Always `LexmineError`. */
	readonly name = "LexmineError";
	/** The kind of failure. */
	readonly code: ErrorCode;
	/** `options.cause` is the failure beneath this one. */
	constructor(code: ErrorCode, message: string, options?: {
		cause?: unknown;
	});
}
/** How far a long call has come. */
export interface Progress {
	/** What is being done, such as `reading`. */
	readonly stage: string;
	/** Finished steps of this stage. */
	readonly done: number;
	/** All steps of this stage, where that is known. */
	readonly total?: number;
	/** What a step is, such as `bytes`. */
	readonly unit?: string;
}
/** Options of every long call. */
export interface JobOptions {
	/** Stops the call, which then rejects with the signal's reason. */
	readonly signal?: AbortSignal;
	/** Called from time to time while the call runs. */
	readonly onProgress?: (progress: Progress) => void;
	/** The most threads that the core may use; every core by default. Results do not depend on it. */
	readonly threads?: number;
}
/** What a block is. `code` and `boilerplate` (navigation, notices, running headers) are not prose. */
export type BlockKind = "paragraph" | "heading" | "item" | "cell" | "term" | "description" | "code" | "boilerplate";
/** How a run of text is set off. `definition` is HTML's `<dfn>`. */
export type MarkKind = "strong" | "emphasis" | "definition" | "code" | "link";
/** A run of a block's text, in UTF-16 offsets, end exclusive. */
export interface Mark {
	/** How the run is set off. */
	readonly kind: MarkKind;
	/** Where it starts. */
	readonly start: number;
	/** Where it ends. */
	readonly end: number;
}
/** A position within a source. */
export interface Place {
	/** The line of the file, from 1. */
	readonly line?: number;
	/** The page, from 1. */
	readonly page?: number;
	/** The nearest anchor at or before the text, without `#`. */
	readonly anchor?: string;
}
/** A word of a sentence that the user's own parser analysed. */
export interface ParsedWord {
	/** Where it starts in the block's text. */
	readonly start: number;
	/** Where it ends, exclusive. */
	readonly end: number;
	/** Its Universal Dependencies part of speech. */
	readonly tag: string;
	/** The number of its head, from 1; 0 for the root. */
	readonly head: number;
	/** Its relation to the head. */
	readonly relation: string;
}
/** A run of text that no sentence crosses. */
export interface Block extends Place {
	/** What it is. A `description` describes the `term` blocks just before it. */
	readonly kind: BlockKind;
	/** Its text, on one line. */
	readonly text: string;
	/** Shared within a document by siblings: one list's items or terms, one column's cells, one section's headings. */
	readonly group?: number;
	/** Emphasis, code and links. */
	readonly marks?: readonly Mark[];
	/** The analysis of a block that is one sentence of CoNLL-U. */
	readonly parse?: readonly ParsedWord[];
}
/** A text with the structure that both jobs use. Every reader yields these. */
interface Document$1 {
	/** Its file or URL, with its row where it is one. */
	readonly source: string;
	/** The file or URL that holds it among other documents. */
	readonly file?: string;
	/** Its title, where the format has one. */
	readonly title?: string;
	/** Its blocks, in reading order. */
	readonly blocks: readonly Block[];
}
/** Part of a sentence, in UTF-16 offsets, end exclusive. */
export interface Span {
	/** The sentence from `start` to `end`. */
	readonly text: string;
	/** Where it starts. */
	readonly start: number;
	/** Where it ends. */
	readonly end: number;
}
/** Options of every call that may fetch a URL. */
export interface FetchOptions {
	/** Uses only what the cache holds, however old, and connects to nothing. */
	readonly offline?: boolean;
	/** The cache's folder, or `false` for no cache. By default `$LEXMINE_CACHE`, or `lexmine` among the user's caches. */
	readonly cache?: string | false;
	/** How many milliseconds a server may stay silent; 20,000 by default. */
	readonly timeout?: number;
	/** Told once for each named host or provider that makes the call wait, with the cause and any remedy in one line. */
	readonly onWait?: (message: string) => void;
	/** Gives a host's IP addresses, in place of the system's resolver. */
	readonly resolveHost?: (hostname: string) => Promise<readonly string[]>;
}
/** The values of {@link ProviderName}. */
export declare const PROVIDER_NAMES: readonly [
	"wikipedia",
	"searxng",
	"brave"
];
/** A search service. */
export type ProviderName = (typeof PROVIDER_NAMES)[number];
/** Options of a search of the web. */
export interface WebOptions extends FetchOptions {
	/** The service that is asked; `wikipedia` by default. */
	readonly provider?: ProviderName;
	/** Where the service is. SearXNG has no default other than `$SEARXNG_URL`. */
	readonly baseUrl?: string;
	/** How many pages to read; 50 by default. */
	readonly pages?: number;
	/** Told of each search result that cannot be read, whose place the next one takes. */
	readonly onDeadPage?: (problem: LexmineError) => void;
}
/** Text that the program already holds. */
export interface InlineSource {
	/** The content. */
	readonly text: string;
	/** How it is marked up; `text` by default. */
	readonly format?: "text" | "html" | "markdown";
	/** The name that results give as its source. */
	readonly source?: string;
}
/** A file, folder, glob or URL, `-` for standard input, or content in memory. */
export type Source = string | InlineSource | Document$1;
/** One source or many. */
export type Sources = Source | Iterable<Source> | AsyncIterable<Source>;
/** Options of every call that reads sources. */
export interface ReadOptions extends JobOptions, FetchOptions {
	/** The field or column that holds the text in JSON Lines, CSV and TSV; the evident one by default. */
	readonly field?: string;
	/** The language of all the text, such as `en`; detected for each document by default. */
	readonly language?: string;
	/** Files to leave out where a folder or glob holds them, such as an earlier result. One that is named is still read. */
	readonly exclude?: readonly string[];
	/** Reads a file, a URL or a named text only the first time that the sources name it. */
	readonly once?: boolean;
	/** Told of each file or row that cannot be used, after which the rest is read. Without it the call fails instead. */
	readonly onProblem?: (problem: LexmineError) => void;
	/** Told of each file in a folder that is passed over because it holds no prose, such as an image or a style sheet. */
	readonly onSkip?: (path: string) => void;
}
/** One row of a file. */
export interface Row<T = unknown> {
	/** The line on which it starts, from 1. */
	readonly line: number;
	/** Its content. */
	readonly value: T;
}
/** The lines of a file, or of standard input for `-`, decoded and decompressed, in batches as they arrive. */
export declare function readLines(path: string, options?: ReadOptions): AsyncGenerator<string[]>;
/**
 * The rows of JSON Lines, in batches as they arrive. Blank lines are no rows. A row that is not JSON is reported with
 * its place, and comes with the value `undefined`.
 */
export declare function readRecords(path: string, options?: ReadOptions): AsyncGenerator<Row[]>;
/** Options of `readTable`. */
export interface TableOptions extends ReadOptions {
	/** Names of which the header has at least one, in any case. They tell it from a title above it. */
	readonly columns?: readonly string[];
}
/** The rows of a CSV or TSV file by their header's names. Blank rows and a title above the header are left out. */
export declare function readTable(path: string, options?: TableOptions): Promise<Row<Record<string, string>>[]>;
/**
 * Streams the documents of any sources, in order. Long plain text comes as several documents with one source.
 * If there are problems and not one document, the call fails with the last problem even when `onProblem` is given.
 */
export declare function readDocuments(sources: Sources, options?: ReadOptions): AsyncGenerator<Document$1>;
/**
 * Searches the web for the seeds and streams the pages found, best first. This sends the seeds to the provider.
 * A page that cannot be read gives way to the next result; the call fails only if the search does, or all pages do.
 * A provider that throttles the call for long cuts it short, which is a problem for `onProblem`.
 */
export declare function searchWeb(seeds: readonly string[], options?: WebOptions & ReadOptions): AsyncGenerator<Document$1>;
/** A term of a user's list. A member of an expansion, a corpus's term and a glossary's entry all have this shape. */
export interface ListedTerm {
	/** Its main name. */
	readonly term: string;
	/** Its other names. */
	readonly variants?: readonly string[];
	/** The class that it belongs to. */
	readonly label?: string;
}
/** Options of `readTermList` and `readTerms`. */
export interface TermListOptions extends ReadOptions {
	/**
	 * Which rows to take from a list that has a `status`: those that it does not reject (`kept`, the default), those that
	 * it does, or all. A list without one gives all its rows, except that the seeds of an answer are never `rejected`.
	 */
	readonly rows?: "kept" | "rejected" | "all";
}
/**
 * The terms of a file, or of standard input for `-`, with their other names and their labels. The file is a list with
 * one term a line, a table with a header, or any list of terms that lexmine writes.
 */
export declare function readTermList(path: string, options?: TermListOptions): Promise<ListedTerm[]>;
/** The names of each term that `readTermList` finds, the main one first. */
export declare function readTerms(path: string, options?: TermListOptions): Promise<string[][]>;
/** A word of an analysed sentence. Its offsets are into that sentence. */
export interface AnalysedWord extends ParsedWord {
	/** The word, in the sentence's own characters. */
	readonly text: string;
}
/** How well an analyser agrees with a treebank. Shares run from 0 to 1, and count punctuation. */
export interface AnalyserScores {
	/** The treebank's sentences. */
	readonly sentences: number;
	/** The treebank's words. */
	readonly words: number;
	/** The F1 of the words found in each sentence's plain text. The other shares are on the treebank's own words. */
	readonly wordF1: number;
	/** The share of words with the right universal part of speech. */
	readonly tagAccuracy: number;
	/** The unlabelled attachment score: the share of words with the right head, from the analyser's own tags. */
	readonly uas: number;
	/** The labelled attachment score: the share with the right head and the right relation, subtypes aside. */
	readonly las: number;
}
/** The paths of one or more CoNLL-U files, which may be compressed; `-` is standard input. */
export type Treebanks = string | readonly string[];
/** Options of {@link Analyser.train}. The language is detected from the treebank unless it is given. */
export interface AnalyserTrainingOptions extends ReadOptions {
	/**
	 * Plain text in the language, from which it learns about the words that the treebank lacks. The first 32 million
	 * tokens are read.
	 */
	readonly background?: Sources;
}
/** Finds the words, parts of speech and dependency tree of sentences in one language. */
export declare class Analyser {
	#private;
	private constructor();
	/** Loads the shipped analyser of a language (`en`, `ja` or `zh`), or a file that {@link save} wrote. */
	static load(languageOrPath: string, options?: JobOptions): Promise<Analyser>;
	/** Trains an analyser on Universal Dependencies treebanks. The same input gives the same analyser. */
	static train(treebanks: Treebanks, options?: AnalyserTrainingOptions): Promise<Analyser>;
	/** The code of its language, such as `en`. */
	get language(): string;
	/** The words of each sentence, which form a tree. A sentence may have up to 4,096 words. */
	analyse(sentences: readonly string[], options?: JobOptions): Promise<AnalysedWord[][]>;
	/** Scores it against treebanks that it was not trained on. */
	evaluate(treebanks: Treebanks, options?: JobOptions): Promise<AnalyserScores>;
	/** Writes it to a file, which appears only once it is whole. */
	save(path: string, options?: JobOptions): Promise<void>;
}
/** A passage that supports a result. */
export interface Evidence {
	/** The file or URL, with the row, line, page or anchor where one is known. */
	readonly source: string;
	/** The passage. */
	readonly text: string;
}
/** How common a term is. */
export interface TermCounts {
	/** Its mentions in any variant, except those inside a longer term, as `cell` is in `stem cell`. */
	readonly frequency: number;
	/** The documents that hold it. */
	readonly documents: number;
}
/** A term of a corpus. */
export interface Term extends TermCounts {
	/** Its usual spelling in the corpus. */
	readonly term: string;
	/** How sure the ranking is of it, from 0 to 1. */
	readonly score: number;
	/** Its other spellings in the corpus: plural, case, accents, abbreviation, surname. */
	readonly variants: readonly string[];
	/** Where it stands in the corpus. */
	readonly evidence: readonly Evidence[];
}
/** The user's own terms. Each is a name, or a list of its names with the main one first. */
export type TermList = readonly (string | readonly string[])[];
/** The ways to expand. The two `paper` methods are Chuang, Lee and Hsu's, with and without their filter. */
export declare const EXPANSION_METHODS: readonly [
	"default",
	"paper",
	"paper-unfiltered"
];
/** One of `EXPANSION_METHODS`. */
export type ExpansionMethod = (typeof EXPANSION_METHODS)[number];
/** The kinds of evidence that the default method weighs. */
export declare const EXPANSION_SIGNALS: readonly [
	"slots",
	"governors",
	"words",
	"neighbours",
	"lists",
	"documents",
	"labels",
	"shape",
	"parts",
	"letters",
	"kinds",
	"syntax",
	"meaning",
	"head",
	"setting",
	"priors",
	"habits",
	"decisions",
	"feedback",
	"company"
];
/** One of `EXPANSION_SIGNALS`. */
export type ExpansionSignal = (typeof EXPANSION_SIGNALS)[number];
/** Examples of a class. */
export interface Query {
	/** Members, in any case and number. One will do; three are much better. */
	readonly seeds: readonly string[];
	/** Counter-examples: terms outside the class. Terms that resemble them rank lower too. */
	readonly not?: readonly string[];
	/** Terms to leave out of the answer, without counting them for or against the class. */
	readonly skip?: readonly string[];
	/** The most members to list, in place of the call's `top`. */
	readonly top?: number;
	/** The class's name. In one call, the seeds of other labels count as its counter-examples. */
	readonly label?: string;
	/** Anything by which the caller knows the query. The answer repeats it. */
	readonly id?: string | number;
}
/** Options of `Corpus.expand` and `Corpus.expandAll`. */
export interface ExpandOptions extends JobOptions, Pick<Query, "not" | "skip"> {
	/** The most members to list. */
	readonly top?: number;
	/** The least score to list. Without it or `top`, the list ends at 0.5. */
	readonly minScore?: number;
	/** Gives each member its `reasons`. */
	readonly explain?: boolean;
	/** A ranker's file, to use in place of the shipped one. */
	readonly ranker?: string;
	/** `default` by default. */
	readonly method?: ExpansionMethod;
	/** The most passages of evidence for each member; 2 by default. */
	readonly evidence?: number;
	/** Kinds of evidence to do without, to measure what they are worth. */
	readonly omit?: readonly ExpansionSignal[];
}
/** What one kind of evidence did for a member. */
export interface Reason {
	/** The kind of evidence. */
	readonly signal: ExpansionSignal;
	/** What it adds to the member's log-odds, against an average candidate; negative if it counts against it. */
	readonly weight: number;
}
/** A term of the seeds' class. */
export interface Member extends Term {
	/** With `explain`: the evidence for its score, the strongest first. */
	readonly reasons?: readonly Reason[];
}
/** A seed or counter-example that the corpus lacks. */
export interface MissingTerm {
	/** As it was given. */
	readonly term: string;
	/** Terms of the corpus that are spelled nearly so. */
	readonly suggestions: readonly string[];
}
/** The term of the corpus that a seed was read as. */
export interface SeedReading {
	/** As it was given. */
	readonly seed: string;
	/** As the corpus spells it. */
	readonly term: string;
	/** Its other spellings there. */
	readonly variants: readonly string[];
	/** Whether the corpus has the seed only within this longer term. */
	readonly isLonger: boolean;
}
/** The answer to a query. */
export interface Expansion extends Pick<Query, "id" | "label"> {
	/** As they were given. */
	readonly seeds: readonly string[];
	/** What the corpus calls the class, such as `states`, if it does. */
	readonly name?: string;
	/** Best first, without the seeds. */
	readonly members: readonly Member[];
	/** About how many of the ranked terms below the list's end are members. A large class has more than that. */
	readonly unlisted: number;
	/** For each seed that is a term of the corpus. */
	readonly readings: readonly SeedReading[];
	/** The counter-examples that are also seeds, and so were used only as seeds. */
	readonly conflicts: readonly string[];
	/** The terms of the query that were not found, and so not used. */
	readonly missing: readonly MissingTerm[];
}
/** Options of `Corpus.terms` and `extractTerms`. */
export interface TermsOptions extends JobOptions {
	/** The most terms to list; `Infinity` for the whole vocabulary. */
	readonly top?: number;
	/** The least score to list. Without it or `top`, the list ends where terms stop being likely. */
	readonly minScore?: number;
	/** The most passages of evidence for each term; 1 by default. */
	readonly evidence?: number;
}
/** Options of `Corpus.from`. */
export interface CorpusOptions extends ReadOptions {
	/** The user's dictionary. These are terms wherever they occur, and the other names of each are its variants. */
	readonly terms?: TermList;
}
/** An indexed body of text. It never changes, so any number of calls may run at once. */
export declare class Corpus {
	#private;
	/** The languages of its text, the commonest first. */
	readonly languages: readonly string[];
	/** How many documents with text it holds. */
	readonly documentCount: number;
	/** How many words and punctuation marks it holds. */
	readonly tokenCount: number;
	/** How many distinct terms it holds, with variants counted once. */
	readonly termCount: number;
	private constructor();
	/**
	 * Indexes any sources. A saved index among them is recognised by its content. On its own it is just opened; beside
	 * other sources it is brought up to date with them.
	 */
	static from(sources: Sources, options?: CorpusOptions): Promise<Corpus>;
	/** Opens a file that `save` wrote. */
	static open(path: string, options?: JobOptions): Promise<Corpus>;
	/** Writes one file that answers queries without the sources. It appears only once it is whole. */
	save(path: string, options?: JobOptions): Promise<void>;
	/** Frees its memory and its file now. Later calls fail. */
	close(): void;
	/** The same as `close`, for `using`. */
	[Symbol.dispose](): void;
	/** The words and phrases that are the corpus's own, best first. */
	terms(options?: TermsOptions): Promise<Term[]>;
	/** Ranks the rest of the seeds' class. Fails with `SEED_NOT_FOUND` only if the corpus has none of them. */
	expand(seeds: readonly string[], options?: ExpandOptions): Promise<Expansion>;
	/**
	 * Answers many queries on every core, in order. One whose seeds are all missing has no members. The seeds of one
	 * label count as counter-examples for the others, and no term is listed under two labels.
	 */
	expandAll(queries: readonly Query[], options?: ExpandOptions): Promise<Expansion[]>;
	/** Streams its documents, rebuilt from the index, with single spaces. */
	documents(options?: JobOptions): AsyncGenerator<Document$1>;
	/** The documents that hold the most seeds, best first, rebuilt from the index. */
	retrieve(seeds: readonly string[], limit: number, options?: JobOptions): Promise<Document$1[]>;
	/** How common each term is. A mention inside a longer term, as `cell` in `stem cell`, counts only for that term. */
	counts(terms: readonly string[], options?: JobOptions): Promise<TermCounts[]>;
	/** For each term, up to `count` that are most like it, best first: far cheaper than `expand`, and rougher. */
	related(terms: readonly string[], count?: number, options?: JobOptions): Promise<string[][]>;
}
/** Streams the terms of any sources, or of a corpus, best first. */
export declare function extractTerms(sources: Sources | Corpus, { top, minScore, evidence, ...options }?: CorpusOptions & TermsOptions): AsyncGenerator<Term>;
/**
 * What defines a term: a `sentence`; a `list`, table or heading that lays the term out with its gloss; the same in a
 * document's own `glossary`; a `clause` of a contract, statute or standard; or the long form of an `abbreviation`.
 */
export declare const DEFINITION_ORIGINS: readonly [
	"sentence",
	"list",
	"glossary",
	"clause",
	"abbreviation"
];
/** One of `DEFINITION_ORIGINS`. */
export type DefinitionOrigin = (typeof DEFINITION_ORIGINS)[number];
/** A term and the words that define it. */
export interface Definition {
	/** The term, whole and without its article. */
	readonly term: Span;
	/** The defining words. */
	readonly definition: Span;
	/** The text that the spans index: the sentence, or all the sentences or blocks that the definition takes. */
	readonly sentence: string;
	/** The probability that the sentence defines the term. */
	readonly score: number;
	/** The file or URL, with the line, page or anchor where one is known. */
	readonly source: string;
	/** The sentence's language, such as `en`. */
	readonly language: string;
	/** What kind of text defines it. Absent means a `sentence`. */
	readonly origin?: DefinitionOrigin;
	/** The Universal Dependencies part of speech of each of the term's words. */
	readonly tags?: readonly string[];
	/** What kind of thing the term is, where the definition says: `enzyme` in "an enzyme that digests starch". */
	readonly hypernym?: Span;
	/** The term's abbreviation, or its long form if the term is the abbreviation, or a clause's second name for it. */
	readonly alias?: Span;
}
/** How well definitions were told from other sentences. All but accuracy are of the definitions. */
export interface DefinitionScores {
	/** The share of accepted sentences that are definitions. */
	readonly precision: number;
	/** The share of definitions that were accepted. */
	readonly recall: number;
	/** The harmonic mean of the two. */
	readonly f1: number;
	/** The share of all answers that were right. */
	readonly accuracy: number;
}
/** Where a `Span` starts and ends, without its text. */
export type Extent = Pick<Span, "start" | "end">;
/** A term of a labelled sentence. */
export interface LabelledTerm extends Extent {
	/** The words that define it, if they are marked. */
	readonly definition?: Extent;
}
/** A sentence to train or evaluate on. */
export interface LabelledSentence {
	/** The sentence. */
	readonly text: string;
	/** Whether it defines a term. */
	readonly isDefinition: boolean;
	/** The terms that it defines or, if it is no definition, those that it only mentions. */
	readonly terms?: readonly LabelledTerm[];
	/** How much its label counts in training; 1 by default. At 0 it is only a sample of ordinary text. */
	readonly weight?: number;
	/** Whether the label was only guessed from the sentence's position, as for the first sentence of an article. */
	readonly presumed?: boolean;
}
/** Reads labelled sentences from JSON Lines, CSV or TSV, or from text with `[[term]]` and `{{defining words}}` marked. */
export declare function readLabelledSentences(path: string, options?: ReadOptions): Promise<LabelledSentence[]>;
/** The kinds of pattern of Yan, Hashimoto and Torisawa, and their thresholds. */
/** Consecutive words; two n-grams in order; and the part of the dependency tree that covers those two. */
export declare const PATTERN_KINDS: readonly [
	"ngram",
	"subsequence",
	"subtree"
];
/** One of {@link PATTERN_KINDS}. */
export type PatternKind = (typeof PATTERN_KINDS)[number];
/** What a pattern must reach, in either of two sets of sentences, in order to be kept. */
export interface PatternThreshold {
	/** The least share of one set's sentences that hold it, from 0 to 1. */
	readonly support: number;
	/** The least ratio of that share to its share of the other set. */
	readonly growth: number;
}
/** A sentence, and optionally the one term to judge in it. */
export interface Sentence {
	/** The sentence. */
	readonly text: string;
	/** Where the term starts, in UTF-16 units. */
	readonly start?: number | null;
	/** Where the term ends, exclusive. */
	readonly end?: number | null;
}
/** What a model makes of a sentence. */
export interface ScoreResult {
	/** Whether the score reaches the threshold. */
	readonly isDefinition: boolean;
	/** The probability that the sentence defines a term. */
	readonly score: number;
	/** The likeliest term of a definition. */
	readonly term: Span | null;
	/** The words that define that term. */
	readonly definition: Span | null;
	/** Why the sentence was not scored, if `onProblem` was told so. */
	readonly error?: string;
}
/** Options of scoring and of extraction. */
export interface JudgeOptions extends ReadOptions {
	/** Lowers the threshold, to find more definitions at the cost of more wrong ones. */
	readonly broad?: boolean;
	/** In documents, gives only the terms that a clause of a contract, statute or standard defines. */
	readonly formal?: boolean;
}
/** Options of training. */
export interface TrainingOptions extends ReadOptions {
	/** The kinds of pattern to mine; all three by default. Each needs those before it. */
	readonly kinds?: readonly PatternKind[];
	/** Replaces some of the paper's thresholds. */
	readonly thresholds?: {
		readonly [kind in PatternKind]?: Partial<PatternThreshold>;
	};
	/** Tries thresholds around those on a tenth of the sentences, and trains with the best. */
	readonly tune?: boolean;
	/** The paper's method alone: every noun phrase is judged, by patterns only. */
	readonly paper?: boolean;
	/** The SVM's weight of errors against the regulariser. */
	readonly c?: number;
	/** The score from which the model calls a sentence a definition; 0.5 by default. */
	readonly threshold?: number;
	/** An analyser for a language that has no shipped one. It is saved inside the model. */
	readonly analyser?: Analyser;
}
/** What a model learns from. It needs definitions and other sentences, from any of these. */
export interface TrainingData {
	/** Articles with titles, such as a Wikipedia dump. Each one's first sentence is taken to define its title. */
	readonly definitions?: Sources;
	/** Ordinary text, taken to define nothing. Without it, the articles' later sentences serve. */
	readonly background?: Sources;
	/** Sentences with labels. */
	readonly sentences?: Iterable<LabelledSentence> | AsyncIterable<LabelledSentence>;
}
/** A pattern that a model learned. */
export interface LearnedPattern {
	/** Its kind. */
	readonly kind: PatternKind;
	/** Such as `<term> is * which was *`. */
	readonly pattern: string;
	/** The share of the training definitions that match it. */
	readonly definitionSupport: number;
	/** The share of the other training sentences that match it. */
	readonly otherSupport: number;
	/** The larger support over the smaller; infinite if only one set has the pattern. */
	readonly growth: number;
	/** What it adds to the SVM's margin: positive speaks for a definition. */
	readonly weight: number;
}
/** Options of the calls that choose a model for each text's language. */
export interface ModelOptions extends JudgeOptions {
	/** Takes the place of the shipped model of its language. */
	readonly model?: DefinitionModel;
}
/** Finds definitions in one language. Text in another goes to the shipped model of that language. */
export declare class DefinitionModel {
	#private;
	private constructor();
	/** Loads the shipped model of a language (`en`, `ja` or `zh`), or a file that {@link save} wrote. */
	static load(languageOrPath: string, options?: JobOptions): Promise<DefinitionModel>;
	/** Trains a model. The same data and options give the same bytes. */
	static train(data: TrainingData, options?: TrainingOptions): Promise<DefinitionModel>;
	/** The code of its language, such as `en`. */
	get language(): string;
	/** A new model that has also learned these sentences. A few dozen of each label already help. */
	adapt(sentences: Iterable<LabelledSentence>, options?: JobOptions): Promise<DefinitionModel>;
	/** One result for each sentence, in order. */
	score(sentences: Iterable<string | Sentence> | AsyncIterable<string | Sentence>, options?: JudgeOptions): Promise<ScoreResult[]>;
	/** Streams the definitions in documents, in reading order and in constant memory. */
	extract(sources: Sources, options?: JudgeOptions): AsyncGenerator<Definition>;
	/** Its patterns, weightiest first: all of them, or the `top` of one `kind`. */
	patterns({ kind, top }?: {
		readonly kind?: PatternKind;
		readonly top?: number;
	}): LearnedPattern[];
	/** Writes it to a file, which appears only once it is whole. */
	save(path: string, options?: JobOptions): Promise<void>;
}
/** Scores each sentence with the model of its language. */
export declare function scoreSentences(sentences: Iterable<string | Sentence> | AsyncIterable<string | Sentence>, options?: ModelOptions): Promise<ScoreResult[]>;
/** Streams the definitions in documents, each read by the model of its language. */
export declare function extractDefinitions(sources: Sources, options?: ModelOptions): AsyncGenerator<Definition>;
/** Scores a model against labelled sentences, from their text alone. */
export declare function evaluateDefinitions(sentences: readonly LabelledSentence[], options?: ModelOptions): Promise<DefinitionScores>;
/**
 * Scores a JSON Lines file of sentences, or standard input for `-`, in constant memory. Results come in batches, one
 * for each row and in order, even for a row that `onProblem` was told of.
 */
export declare function scoreRecords(path: string, options?: ModelOptions): AsyncGenerator<ScoreResult[]>;
/** Options of {@link crossValidate}. */
export interface CrossValidationOptions extends TrainingOptions {
	/** How many parts the sentences are split into; 10 by default. */
	readonly folds?: number;
}
/**
 * Scores a way of training on masked sentences that it did not see. Sentences are split before they are masked, and
 * patterns are mined inside each fold.
 */
export declare function crossValidate(data: TrainingData, options?: CrossValidationOptions): Promise<DefinitionScores>;
/** Terms in the order in which an expander gave them. An `Expansion` is one. */
export interface Ranking {
	/** The seeds, which count as neither right nor wrong. */
	readonly seeds?: readonly string[];
	/** Best first. */
	readonly members: readonly (string | {
		readonly term: string;
	})[];
}
/** Options of `evaluateExpansion`. */
export interface ExpansionEvaluationOptions {
	/** The ranks at which to measure; 10, 20, 50 and 100 by default. */
	readonly cutoffs?: readonly number[];
	/** `zh` folds traditional and simplified script together. */
	readonly language?: string;
	/** How many of the members the corpus has, where the gold list holds more; all of them by default. */
	readonly size?: number;
}
/** Quality at one rank. Both figures divide by `k`, or by the members there are to find if those are fewer. */
export interface CutoffScores {
	/** The rank. */
	readonly k: number;
	/** P@k. */
	readonly precision: number;
	/** MAP@k. */
	readonly meanAveragePrecision: number;
}
/** Means over the rankings. */
export interface ExpansionScores {
	/** One for each cutoff. */
	readonly cutoffs: readonly CutoffScores[];
	/** The share of a whole list that is right. */
	readonly precision: number;
	/** The share of the members that a whole list finds. */
	readonly recall: number;
	/** The harmonic mean of a whole list's precision and recall. */
	readonly f1: number;
}
/**
 * P@k, MAP and F1 of rankings of one class. Each entry of `gold` is a member, or its names. Terms are compared by
 * `foldTerm`; a seed, or another name of a member already listed, is passed over.
 */
export declare function evaluateExpansion(rankings: readonly Ranking[], gold: TermList, { cutoffs, language, size }?: ExpansionEvaluationOptions): ExpansionScores;
/** The queries of a JSON Lines file, or of standard input for `-`. A row that is no query is a problem for `onProblem`. */
export declare function readQueries(path: string, options?: ReadOptions): Promise<Query[]>;
/**
 * The terms of any list that `readTermList` reads, as the seeds of one query for each label. Terms without a label join
 * the first. An empty list gives no query.
 */
export declare function readSeeds(path: string, options?: ReadOptions): Promise<Query[]>;
/**
 * What `lexmine expand` wrote, for `evaluateExpansion`. In JSON Lines each whole answer is a ranking with its seeds, and
 * the single members together are one without. Any other list of terms is one ranking. Standard input must be JSON Lines.
 */
export declare function readRankings(path: string, options?: ReadOptions): Promise<Ranking[]>;
/** A sentence that defines a term. */
export interface DefiningSentence extends Evidence {
	/** The term in `text`. */
	readonly term: Span;
	/** The defining words in `text`. */
	readonly definition: Span;
}
/** A further definition of a term that says something else than the first. */
export interface Sense {
	/** The defining words. */
	readonly definition: string;
	/** Where they stand; empty if a user wrote them. */
	readonly source: string;
}
/** One term of a glossary. */
export interface GlossaryEntry {
	/** Its usual spelling. */
	readonly term: string;
	/** Its best definition; empty if the corpus never defines it. */
	readonly definition: string;
	/** Whether `definition` is empty. Every entry of a `Glossary` has it. */
	readonly needsDefinition?: boolean;
	/** While it needs a definition, the first sentence of its `evidence`, which best explains it but does not define it. */
	readonly context?: string;
	/** Its other spellings and its abbreviations. */
	readonly variants: readonly string[];
	/** Its term in other languages, by their codes. Absent if it has none. */
	readonly translations?: Readonly<Record<string, string>>;
	/** What kind of thing it is, where a definition says; else empty. */
	readonly broader: string;
	/** Other entries of the same kind, closest first. */
	readonly related: readonly string[];
	/** Its other definitions, best first. */
	readonly senses: readonly Sense[];
	/** Where the best definition stands. */
	readonly source: string;
	/** The sentence of the best definition, then those of the senses; or, without a definition, mentions. */
	readonly evidence: readonly (DefiningSentence | Evidence)[];
	/** The probability that the first sentence defines the term. */
	readonly score: number;
	/** How often the corpus mentions it, in any spelling. */
	readonly frequency: number;
	/** Its place by importance to the corpus, from 1. */
	readonly rank: number;
	/** Its language, such as `en`. */
	readonly language: string;
	/** What a user wrote in the `status` column, such as `approved`. */
	readonly status?: string;
	/** The columns or fields that a user added. */
	readonly extra?: Readonly<Record<string, unknown>>;
}
/** How a rerun marks a row. An `unsourced` one has lost its entry in the sources, and stays because it was edited. */
export type Change = "new" | "changed" | "unsourced";
/** What a person may write in a row. `extra` holds their own columns; those that it does not name stay. */
export type EntryChanges = Partial<Omit<GlossaryEntry, "score" | "frequency" | "rank" | "needsDefinition" | "context">>;
/** One decision about one row. */
export interface GlossaryEdit {
	/** The row's id. Without it a row is added, and the corpus fills in what `set` leaves empty. */
	readonly id?: string;
	/** The values to write. */
	readonly set?: EntryChanges;
	/** Deletes the row, for good. */
	readonly remove?: boolean;
	/** The values that the person saw. If the row now has others, the edit fails with `CONFLICT`. */
	readonly expected?: EntryChanges;
}
/** What a run did to the glossaries that it was given. `new`, `changed` and `kept` add up to its rows. */
export interface GlossarySummary {
	/** The entries that the sources gave, before `top` and any edits. */
	readonly found: number;
	/** Rows that the files did not have. */
	readonly new: number;
	/** Rows whose text the sources changed, or that got a proposal. */
	readonly changed: number;
	/** Unedited rows that were dropped, because the sources no longer give them or `top` cut them off. */
	readonly gone: number;
	/** The other rows. */
	readonly kept: number;
	/** Cells that a spreadsheet or an encoding had damaged, and that were put right. */
	readonly restored: number;
	/** Terms that were taken for deleted, because the file had lost its record of which rows it once held. */
	readonly withheld: readonly string[];
	/** Each status that is neither an approval nor a rejection, nor a word such as `todo`. */
	readonly unknownStatuses: readonly string[];
}
/** What the words in a `status` cell mean. */
/**
 * What a person decided about an entry. A `deprecated` one is published, marked as not to be used. `unknown` is a status
 * that lexmine cannot read; it is published, like `open`.
 */
export type Verdict = "open" | "approved" | "deprecated" | "rejected" | "unknown";
/** Which terms a glossary has. By default, those that matter to its sources. */
export interface TermChoice {
	/** Examples of a class. The glossary then holds that class's members, defined or not, and nothing else. */
	readonly seeds?: readonly string[];
	/** With `seeds`, members of neighbouring classes to keep out. */
	readonly not?: readonly string[];
	/** The user's own list. The glossary then holds these terms, in this order, and nothing else. */
	readonly terms?: TermList;
	/** Leaves out the entries that need a definition. */
	readonly definedOnly?: boolean;
}
/** The formats in which a glossary can be written. `jsonl` and `csv` can be edited and read back. */
export declare const GLOSSARY_FORMATS: readonly [
	"jsonl",
	"csv",
	"markdown",
	"sphinx",
	"tbx",
	"tbx-2019",
	"skos",
	"anki",
	"solr",
	"html"
];
/** One of `GLOSSARY_FORMATS`. */
export type GlossaryFormat = (typeof GLOSSARY_FORMATS)[number];
/** The orders of a glossary's entries. */
export declare const GLOSSARY_ORDERS: readonly [
	"importance",
	"alphabetical"
];
/** Options of `Glossary.fromDefinitions`. */
export interface MergeOptions extends JobOptions {
	/** Keeps so many of the most important entries, in place of the default number, and any others that a user has edited. */
	readonly top?: number;
	/** `importance` by default; rows that are published as they stand keep their file's order. */
	readonly order?: (typeof GLOSSARY_ORDERS)[number];
	/** Earlier CSV or JSON Lines glossaries whose edits, additions and rejections are kept. The later file wins. */
	readonly edits?: string | readonly string[];
	/**
	 * Takes the rows of `edits` as they stand, if lexmine wrote one of those files: the sources only fill in rows that a
	 * person has added. A file of corrections that a person made from nothing is laid over the whole glossary, as ever.
	 */
	readonly asReviewed?: boolean;
}
/** Options of `Glossary.from`. */
export interface GlossaryOptions extends MergeOptions, ModelOptions, TermChoice {
}
/** Options of `Glossary.format`. */
export interface FormatOptions {
	/** The title of a page, term base or concept scheme; `Glossary` by default. */
	readonly title?: string;
	/** Where the sources' root is on the web. Paths become links below it, except in the two editable formats. */
	readonly baseUrl?: string;
}
/** Options of `Glossary.save`. */
export interface SaveOptions extends JobOptions {
	/** By the file's extension by default. */
	readonly format?: "csv" | "jsonl";
	/** Decisions to make in the file as it is at that moment. If one fails, nothing is written. */
	readonly apply?: readonly GlossaryEdit[];
}
/** A row of the editable file. */
export interface GlossaryRow {
	/** Names the row in a `GlossaryEdit`. It stays when the term is renamed. */
	readonly id: string;
	/** Its content. */
	readonly entry: GlossaryEntry;
	/** What its `status` means. */
	readonly verdict: Verdict;
	/** What the last run did to it. */
	readonly change?: Change;
	/** The sources' new definition, where it did not replace one that a person wrote or approved. */
	readonly proposal?: string;
}
/** The terms of a corpus with their definitions, ready to be written in any of `GLOSSARY_FORMATS`. It never changes. */
export declare class Glossary {
	#private;
	/** One for each term, without those that a user has rejected. */
	readonly entries: readonly GlossaryEntry[];
	/** The rows of its editable file, the rejected ones too. */
	readonly rows: readonly GlossaryRow[];
	/** How it differs from the files of `edits`. */
	readonly summary: GlossarySummary;
	private constructor();
	/** Opens CSV or JSON Lines glossaries as they stand, with no sources. The later file wins. */
	static open(paths: string | readonly string[], options?: Omit<MergeOptions, "edits" | "asReviewed">): Promise<Glossary>;
	/** Makes the glossary of any sources, which are read once, or of a corpus or a saved index. */
	static from(sources: Sources | Corpus, options?: GlossaryOptions): Promise<Glossary>;
	/**
	 * Merges definitions that were extracted elsewhere, such as on a cluster, with the same result in whatever order they
	 * come. Their sentences stand in for the corpus in counting and relating terms.
	 */
	static fromDefinitions(definitions: Iterable<Definition> | AsyncIterable<Definition>, options?: MergeOptions): Promise<Glossary>;
	/** The glossary as text, in pieces that `fs.promises.writeFile` or a stream takes as they are. */
	format(format: GlossaryFormat, options?: FormatOptions): Generator<string>;
	/**
	 * Writes an editable file, and gives the glossary as written. Whatever the file holds is merged in first, even if it
	 * was saved a moment ago, so no edit is overwritten. The file is on the disk, whole, when this returns.
	 */
	save(path: string, options?: SaveOptions): Promise<Glossary>;
}
/** Streams the definitions in JSON Lines files that `lexmine define` wrote; `-` is standard input. */
export declare function readDefinitions(paths: readonly string[], options?: ReadOptions): AsyncGenerator<Definition>;
/** The whole text of one document or row. */
export interface SourceText {
	/** The `id` of the row, if it has one. */
	readonly id?: string | number;
	/** Plain text or a row's text, unchanged. Of any other document, its blocks with a blank line between each two. */
	readonly text: string;
	/** The file or URL, with the row where it is one. A later part of a long text file has its first line. */
	readonly source: string;
}
/** A mention of a listed term, in UTF-16 offsets, so that `text.slice(start, end)` spells it. */
export interface TermSpan {
	/** Where it starts. */
	readonly start: number;
	/** Where it ends, exclusive. */
	readonly end: number;
	/** The term's label. */
	readonly label: string;
	/** The term's main name in the list. */
	readonly term: string;
}
/** A document or row with the mentions in it. */
export interface TaggedText extends SourceText {
	/** The mentions from left to right. None overlaps another. */
	readonly spans: readonly TermSpan[];
}
/** The formats in which a `Tagger` writes. */
export declare const TAG_FORMATS: readonly [
	"jsonl",
	"prodigy",
	"doccano",
	"conll",
	"html"
];
/** One of `TAG_FORMATS`. */
export type TagFormat = (typeof TAG_FORMATS)[number];
/** Options of `Tagger.format`. */
export interface TagFormatOptions extends ReadOptions {
	/** What the offsets of `jsonl` count: code points, as in Python (the default), or UTF-16 units, as in JavaScript. */
	readonly offsets?: "code-points" | "utf-16";
}
/** A name, a list of names with the main one first, or a term with its `variants` and `label`. */
export type TermToTag = string | readonly string[] | ListedTerm;
/** Options of a `Tagger`. */
export interface TaggerOptions {
	/** The label of the terms that have none of their own; `TERM` by default. */
	readonly label?: string;
}
/** Options of `Tagger.tag`. */
export interface TagOptions extends JobOptions {
	/** The language of all the texts, such as `en`; detected for each by default. */
	readonly language?: string;
}
/** Marks the mentions of a list's terms in text. Make one for a list, and use it for any number of texts. */
export declare class Tagger {
	#private;
	/** Takes names, lists of names, or what `readTermList`, `expand` and `terms` give. */
	constructor(terms: readonly TermToTag[], options?: TaggerOptions);
	/** The mentions in each of some texts. */
	tag(texts: readonly string[], options?: TagOptions): Promise<TermSpan[][]>;
	/** Streams one result for each document or row of any sources, in order and in constant memory. */
	tagSources(sources: Sources, options?: ReadOptions): AsyncGenerator<TaggedText>;
	/** Streams the tagged sources as the text of a file, in pieces. */
	format(sources: Sources, format: TagFormat, options?: TagFormatOptions): AsyncGenerator<string>;
}
/** Options of `Review.start`. */
export interface ReviewOptions extends ModelOptions {
	/** The CSV or JSON Lines file that keeps the decisions. If it exists, the review resumes. */
	readonly out: string;
	/** Examples of a class. With them the page builds classes; without, it reviews the glossary. */
	readonly seeds?: readonly string[];
	/** With `seeds`, terms that are no members. */
	readonly not?: readonly string[];
	/** The name of the seeds' class. By default it is the class that has them already, or what the corpus calls it. */
	readonly label?: string;
	/** Keeps only so many of a glossary's most important entries, and any others that a person has edited. */
	readonly top?: number;
	/** A free one by default. */
	readonly port?: number;
	/** Opens the page in the default browser. */
	readonly open?: boolean;
}
/** A page on 127.0.0.1 on which a person finishes some classes or a glossary. */
export declare class Review {
	#private;
	/** The page's whole address. Whoever has it can read the corpus and change the file. */
	readonly url: string;
	/** Settles when the corpus has been read. If it fails, the page shows why until `close`. */
	readonly ready: Promise<void>;
	private constructor();
	/** Starts serving at once, and reads the sources meanwhile. It serves until `close`, or until `signal` aborts. */
	static start(sources: Sources, options: ReviewOptions): Promise<Review>;
	/** Stops serving. Every decision that the page has shown as saved is in the file. */
	close(): Promise<void>;
}
/**
 * The key that a term shares with its variants in case, accents, width, hyphenation and number, and for `zh` in
 * script. It is for comparing, not for display.
 */
export declare function foldTerm(term: string, language?: string): string;
/** Many lists of ids in two arrays, such as the words of sentences. Do not write to the arrays during a call. */
export interface IdLists {
	/** Every list, one after another. */
	readonly ids: Uint32Array;
	/** Where each list ends in `ids`. */
	readonly ends: Uint32Array;
}
/** @deprecated Use `IdLists`, which is the same type. */
export type PackedSequences = IdLists;
/** Sentences whose words are already numbered, densely from 0. */
export interface EncodedSentences extends IdLists {
	/** Each word's part of speech, for subtrees. */
	readonly tags?: Uint8Array;
	/** The position of each word's head in its sentence, or 65535 at the root. */
	readonly heads?: Uint16Array;
}
/** A word with its place in a dependency tree. What `Analyser.analyse` gives will do. */
export type TreeWord = Pick<AnalysedWord, "text" | "tag" | "head">;
/** Text, which is tokenized and normalised (case is kept); or words, which are taken as they are. */
export type MiningSentence = string | readonly string[] | readonly TreeWord[];
/** Sentences to mine, count or match. */
export type MiningSentences = Iterable<MiningSentence> | EncodedSentences;
/** Options of `countNgrams`. */
export interface NgramOptions extends JobOptions {
	/** The most words in an n-gram, up to 32; 4 by default. */
	readonly maxLength?: number;
	/** The fewest sentences that must hold a pattern; 2 by default. */
	readonly minCount?: number;
	/** The language whose rules normalise text; `en` by default. */
	readonly language?: string;
}
/** N-grams, in the order of their word ids. Iterating gives each one's text and count, as a `Map` takes them. */
export interface NgramCounts extends IdLists, Iterable<[
	string,
	number
]> {
	/** How many sentences hold each n-gram. */
	readonly counts: Uint32Array;
	/** The word that each id stands for; empty if the sentences were given as ids. */
	readonly words: readonly string[];
}
/** Finds every frequent n-gram and the number of sentences that hold it. */
export declare function countNgrams(sentences: MiningSentences, options?: NgramOptions): Promise<NgramCounts>;
/** @deprecated Use `Partial<PatternThreshold>`, which is the same type. */
export type EmergenceThreshold = Partial<PatternThreshold>;
/** Options of `EmergingPatterns.mine`. Thresholds default to the paper's for English. */
export interface MiningOptions extends NgramOptions {
	/** The threshold for n-grams. */
	readonly ngram?: Partial<PatternThreshold>;
	/** The threshold for subsequences, or `false` for neither them nor subtrees. */
	readonly subsequence?: Partial<PatternThreshold> | false;
	/** The threshold for subtrees, or `false` for none. Only parsed sentences have them. */
	readonly subtree?: Partial<PatternThreshold> | false;
	/** A word that every subsequence must contain, such as `<term>`; its id, if the sentences are ids. */
	readonly anchor?: string | number;
}
/** A pattern that is frequent in one set and rare in the other. */
export interface EmergingPattern {
	/** Its number, as `match` gives it. */
	readonly id: number;
	/** Consecutive words, two n-grams in order, or the part of the tree that covers those. */
	readonly kind: PatternKind;
	/** Such as `<term> is a`, `<term> is * which was *` or `[[<term>] [is] NOUN]`. Ids stand for words given as ids. */
	readonly text: string;
	/** How many sentences of the first and of the second set hold it. */
	readonly counts: readonly [
		number,
		number
	];
	/** Those counts as shares of their sets. */
	readonly supports: readonly [
		number,
		number
	];
	/** The greater support over the lesser; infinite if one set lacks the pattern. */
	readonly growth: number;
}
/** The n-grams, subsequences and dependency subtrees that tell two sets of sentences apart. */
export declare class EmergingPatterns implements Iterable<EmergingPattern> {
	#private;
	private constructor();
	/** Mines in both directions. */
	static mine(first: MiningSentences, second: MiningSentences, options?: MiningOptions): Promise<EmergingPatterns>;
	/** The number of patterns. */
	get size(): number;
	/** The pattern with this id. Ids count from 0: first the n-grams, then the subsequences, then the subtrees. */
	get(id: number): EmergingPattern;
	/** Every pattern, by id. */
	[Symbol.iterator](): Iterator<EmergingPattern>;
	/** The ids of the patterns in each sentence, ascending: rows for `LinearSvm`. */
	match(sentences: MiningSentences, options?: JobOptions): Promise<IdLists>;
}
/** Directed edges between numbered nodes. Parallel edges add up. Leave the arrays alone during a call. */
export interface PackedEdges {
	/** Nodes are numbered from 0 to one less than this. */
	readonly nodeCount: number;
	/** Where each edge starts. */
	readonly sources: Uint32Array;
	/** Where each edge ends. */
	readonly targets: Uint32Array;
	/** How strongly each edge draws the walk; all alike by default. */
	readonly weights?: Float32Array;
}
/** A directed edge between any two values, which are compared as a `Map` compares keys. Its weight is 1 by default. */
export type Edge<Node> = readonly [
	source: Node,
	target: Node,
	weight?: number
];
/** Options of PageRank with priors. */
export interface PageRankOptions extends JobOptions {
	/** The chance that a step goes back to the priors, which is one minus the damping factor; 0.15 by default. */
	readonly restart?: number;
	/** The iteration ends when the scores change by less than this in all; 1e-9 by default. */
	readonly tolerance?: number;
}
/** A graph that is built once and ranked under any number of priors. */
export declare class Graph {
	#private;
	private constructor();
	/** Builds a graph from edges in any order. For an undirected one, give each edge in both directions. */
	static from(edges: PackedEdges, options?: JobOptions): Promise<Graph>;
	/**
	 * The share of its time that a random walk spends at each node. `priors` has a weight for each node, in proportion
	 * to which the walk restarts there. It also restarts wherever no edge leads on.
	 */
	pageRank(priors: Float64Array, options?: PageRankOptions): Promise<Float64Array>;
}
/**
 * PageRank with priors over named nodes: every node with its score, in order of first appearance. `priors` lists the
 * nodes where the walk restarts, or maps them to weights. For millions of edges, `Graph` is much faster.
 */
export declare function pageRank<Node>(edges: readonly Edge<Node>[], priors: readonly Node[] | ReadonlyMap<Node, number>, options?: PageRankOptions): Promise<Map<Node, number>>;
/** Sequences of words, such as `[['rivers', 'such', 'as']]`. Words are compared exactly. */
export type WordSequences = readonly (readonly string[])[];
/** Options of `PpmModel.train`. */
export interface PpmOptions extends JobOptions {
	/** The longest context, in tokens, from 0 to 8; 2 by default. */
	readonly order?: number;
	/** What a token costs when no context has seen it; 16 by default. The dearer, the lower the ratios. */
	readonly literalBits?: number;
}
/** A word-level PPMD compression model. It scores sequences in the form that it was trained on, and never changes. */
export declare class PpmModel<Sequences extends WordSequences | IdLists = WordSequences> {
	#private;
	private constructor();
	/** Learns from sequences of words. No context reaches from one sequence into the next. */
	static train(sequences: WordSequences, options?: PpmOptions): Promise<PpmModel>;
	/** Learns from sequences of ids. Any numbering serves, if training and scoring share it. */
	static train(sequences: IdLists, options?: PpmOptions): Promise<PpmModel<IdLists>>;
	/** How many bits the model needs for each sequence. */
	codeLengths(sequences: Sequences, options?: JobOptions): Promise<Float64Array>;
	/**
	 * Each sequence's code length over that under a blank model which adapts as it codes. The lower, the more the
	 * sequence is like the training text; about 1 or more means not at all. An empty sequence gives 1.
	 */
	compressionRatios(sequences: Sequences, options?: JobOptions): Promise<Float64Array>;
}
/** Options of `LinearSvm.train`. */
export interface SvmOptions extends JobOptions {
	/** The weight of the loss against the regulariser; 1 by default. Smaller values train faster. */
	readonly c?: number;
	/** How far from the optimum training may stop, as liblinear's `-e`; 0.1 by default. */
	readonly tolerance?: number;
}
/** A linear SVM with the squared hinge loss, over rows that list the features they have. */
export declare class LinearSvm {
	#private;
	/** Each feature's weight. */
	readonly weights: Readonly<Float32Array>;
	/** The margin of an empty row. */
	readonly bias: number;
	/** The primal objective that training reached. */
	readonly objective: number;
	private constructor();
	/** Trains on rows and their labels: 1 or `true` for a positive example, 0 or `false` for a negative one. */
	static train(rows: IdLists, labels: Uint8Array | readonly (boolean | number)[], options?: SvmOptions): Promise<LinearSvm>;
	/** Each row's margin: positive for the positive class. */
	margins(rows: IdLists, options?: JobOptions): Promise<Float32Array>;
}
/** A term that `expandByPaper` found. */
export interface Candidate extends Omit<Term, keyof TermCounts> {
	/** The wrappers that captured it. Each matches it in the documents' text, as group 1. Candidates share these objects. */
	readonly wrappers: readonly RegExp[];
}
/** Finds up to `limit` documents that best match some seeds, as a search engine does. */
export type Retriever = (seeds: readonly string[], limit: number) => Promise<readonly Document$1[]>;
/** Options of `expandByPaper`. */
export interface PaperOptions extends JobOptions {
	/** Whether compression ratios filter and weigh the mentions; true by default. False is the paper's baseline. */
	readonly filter?: boolean;
	/** Documents added to every retrieval, as in the paper's test of robustness. */
	readonly noise?: readonly Document$1[];
	/** The language of all the text, such as `en`; detected for each document by default. */
	readonly language?: string;
}
/**
 * Set expansion as Chuang, Lee and Hsu (2011) describe it: every candidate but the seeds, best first, with scores as
 * shares of the best. More than three seeds are tried three at a time, and the lists are merged by a vote. The list is
 * empty if no retrieved document holds a seed.
 */
export declare function expandByPaper(retrieve: Retriever, seeds: readonly string[], options?: PaperOptions): Promise<Candidate[]>;
/** Options of `maskSentences` and `trainFromPatterns`, which must be given the same. */
export type MaskingOptions = Omit<TrainingOptions, "kinds" | "thresholds" | "tune">;
/** Options of `countShard`. */
export interface ShardOptions extends JobOptions {
	/** Files with the patterns selected so far. The first kind that they lack is counted. */
	readonly patterns?: readonly string[];
	/** How many parts to deal the counts into, so that each can be summed on another machine; 1 by default. */
	readonly parts?: number;
}
/** Options of `selectPatterns`. The threshold defaults to the paper's for the kind and the language. */
export interface SelectionOptions extends JobOptions, Partial<PatternThreshold> {
}
/** The two sets that training mines, a masked and parsed sentence a line. The lines may be split into shards in any way. */
export declare function maskSentences(data: TrainingData, options?: MaskingOptions): AsyncGenerator<string>;
/** Counts every candidate of one kind in some masked sentences. A line starts with the number of its part and a tab. */
export declare function countShard(paths: readonly string[], options?: ShardOptions): AsyncGenerator<string>;
/** Adds up one or more parts, each from every shard, and keeps the patterns that pass the threshold. */
export declare function selectPatterns(paths: readonly string[], options?: SelectionOptions): AsyncGenerator<string>;
/** Trains on the data that were masked, with the selected patterns in place of mining, and saves the model as `out`. */
export declare function trainFromPatterns(data: TrainingData, patterns: readonly string[], out: string, options?: MaskingOptions): Promise<void>;

export {
	Document$1 as Document,
};

export {};
