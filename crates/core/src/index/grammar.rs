//! The closed word classes that bound terms and lists. Open classes are never listed: the corpus supplies them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::is_cjk;

/// What a word does between terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The end of a sentence or block.
    Boundary,
    /// Separates clauses as well as items.
    Comma,
    /// Separates items only.
    Bullet,
    Conjunction,
    Article,
    Open,
    Close,
    Quote,
    Symbol,
    Function,
    Number,
    Content,
}

impl Role {
    /// The role whose discriminant is in the low four bits.
    pub fn from_bits(bits: u8) -> Self {
        match bits & 15 {
            1 => Self::Comma,
            2 => Self::Bullet,
            3 => Self::Conjunction,
            4 => Self::Article,
            5 => Self::Open,
            6 => Self::Close,
            7 => Self::Quote,
            8 => Self::Symbol,
            9 => Self::Function,
            10 => Self::Number,
            11 => Self::Content,
            _ => Self::Boundary,
        }
    }

    /// Whether such a word can be a member of a class.
    pub fn is_term(self) -> bool {
        matches!(self, Self::Content | Self::Number)
    }

    pub fn separates(self) -> bool {
        matches!(self, Self::Comma | Self::Bullet | Self::Conjunction)
    }
}

const CLOSED: [(Role, &str); 8] = [
    (Role::Comma, ", ;"),
    (Role::Bullet, "、 ・ · • | / ･"),
    (Role::Conjunction, "and or nor & vs versus と や および 及び または 又は あるいは 和 与 及 以及 或 或者 跟"),
    (Role::Article, "the a an"),
    (Role::Open, "( [ 【 〔"),
    (Role::Close, ") ] 】 〕"),
    (Role::Quote, "\" ' 《 》 〈 〉"),
    (
        Role::Function,
        "'s 're 've 'll 'd 'm n't about above according across after again against all almost along already also although
        always am among another any are around as at be became because become becomes been before behind being below
        besides between beyond both but by called can cannot could despite did do does during each eg either especially
        etc even ever every except few for from had has have having he hence her here him his how however i ie if in
        include included includes including instead into is it its itself just known later least less like mainly many
        may me might more most mostly much must my namely near neither never no not notably now of off often on once one
        only onto other others our out over particularly per perhaps rather several shall she should since so some
        sometimes still such than that their them themselves then there therefore these they this those though three
        through throughout thus to too toward towards two under unless unlike until up upon us used using usually various
        very via was we well were what when where whereas whether which while who whom whose why will with within without
        would yet you your
        的 了 在 是 为 有 于 以 之 等 也 都 而 并 被 由 从 对 将 把 向 到 至 其 这 那 该 此 他 她 它 我 你 们 他们 我们 一 个 一个
        不 就 又 还 但 则 即 所 着 过 很 最 更 较 已 曾 会 可 可以 能 如 例如 比如 包括 其中 其他 因为 因此 由于 所以 但是 如果
        虽然 这些 一些 许多 以后 之后 之间 位于 属于 成为 称为 作为 来自 上 下 中 内 后 前 时",
    ),
];

/// `and` and `or` in languages that have no list above.
const FOREIGN_CONJUNCTIONS: &str = "und oder et ou y o e en och og eller i ja и или και ve dan và";

/// Lower-case words within personal and place names.
pub const PARTICLES: [&str; 17] = [
    "van", "von", "de", "da", "di", "del", "della", "der", "den", "du", "des", "la", "le", "dos", "ibn", "bin", "upon",
];

/// Plain keys of the words that precede a person's name and are no part of it.
pub const HONORIFICS: [&str; 12] =
    ["mr", "mrs", "ms", "dr", "prof", "professor", "sir", "dame", "president", "senator", "sen", "gov"];

static ROLES: LazyLock<FxHashMap<&str, Role>> = LazyLock::new(|| {
    CLOSED.iter().flat_map(|&(role, words)| words.split_whitespace().map(move |word| (word, role))).collect()
});

/// Whether the language's function words are listed here; those of any other are found by their frequency.
pub fn is_listed(language: &str) -> bool {
    matches!(language, "en" | "ja" | "zh")
}

/// The role of a normalised word whose plain key is `key`.
pub fn role_of(word: &str, key: &str, language: &str) -> Role {
    let is_acronym = word.len() > 1 && !word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
    // In Japanese these characters are nouns and suffixes.
    let is_kanji = language == "ja" && word.chars().all(|c| is_cjk(c) && !is_hiragana(c)) && word != "等";
    if !is_listed(language) && FOREIGN_CONJUNCTIONS.split(' ').any(|conjunction| conjunction == word) {
        Role::Conjunction
    } else if let Some(&role) = ROLES.get(word).or_else(|| ROLES.get(key)).filter(|_| !is_acronym && !is_kanji) {
        role
    } else if word.chars().all(is_hiragana) || language == "en" && is_adverb(word) {
        Role::Function
    } else if word.contains(char::is_alphabetic) {
        Role::Content
    } else if word.contains(char::is_numeric) {
        Role::Number
    } else {
        Role::Symbol
    }
}

fn is_adverb(word: &str) -> bool {
    let endings =
        ["ally", "arily", "ously", "ntly", "ely", "fully", "edly", "ingly", "arly", "only", "ctly", "ibly", "ably"];
    word.len() > 6 && word.starts_with(char::is_lowercase) && endings.iter().any(|ending| word.ends_with(ending))
}

fn is_hiragana(c: char) -> bool {
    ('ぁ'..='ゟ').contains(&c)
}

pub fn is_katakana(c: char) -> bool {
    ('ァ'..='ヺ').contains(&c) || c == 'ー'
}
