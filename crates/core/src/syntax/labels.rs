//! The parts of speech and the relations of Universal Dependencies, version 2.

macro_rules! labels {
    ($(#[$doc:meta])* $kind:ident { $($label:ident $name:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $kind {
            $(#[doc = concat!("`", $name, "`")] $label,)*
        }

        impl $kind {
            /// Every label, at the index that `as usize` gives it.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$label),*];

            /// The label as CoNLL-U writes it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$label),)*
                    _ => None,
                }
            }
        }
    };
}

labels! {
    /// A universal part of speech.
    Tag {
        Adj "ADJ" Adp "ADP" Adv "ADV" Aux "AUX" Cconj "CCONJ" Det "DET" Intj "INTJ" Noun "NOUN" Num "NUM" Part "PART"
        Pron "PRON" Propn "PROPN" Punct "PUNCT" Sconj "SCONJ" Sym "SYM" Verb "VERB" X "X"
    }
}

labels! {
    /// How a word depends on its head: the universal relations, and the four subtypes that definitions turn on.
    Relation {
        Acl "acl" AclRelcl "acl:relcl" Advcl "advcl" Advmod "advmod" Amod "amod" Appos "appos" Aux "aux"
        AuxPass "aux:pass" Case "case" Cc "cc" Ccomp "ccomp" Clf "clf" Compound "compound" Conj "conj" Cop "cop"
        Csubj "csubj" Dep "dep" Det "det" Discourse "discourse" Dislocated "dislocated" Expl "expl" Fixed "fixed"
        Flat "flat" Goeswith "goeswith" Iobj "iobj" List "list" Mark "mark" Nmod "nmod" NmodPoss "nmod:poss"
        Nsubj "nsubj" NsubjPass "nsubj:pass" Nummod "nummod" Obj "obj" Obl "obl" Orphan "orphan"
        Parataxis "parataxis" Punct "punct" Reparandum "reparandum" Root "root" Vocative "vocative" Xcomp "xcomp"
    }
}

impl Tag {
    /// Reads a tag of version 1 or 2.
    pub fn from_name(name: &str) -> Option<Self> {
        if name == "CONJ" { Some(Self::Cconj) } else { Self::named(name) }
    }
}

impl Relation {
    /// Reads a relation of version 1 or 2. A subtype that has no label of its own counts as its base.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "dobj" => Some(Self::Obj),
            "nsubjpass" => Some(Self::NsubjPass),
            "csubjpass" => Some(Self::Csubj),
            "auxpass" => Some(Self::AuxPass),
            "neg" => Some(Self::Advmod),
            "mwe" => Some(Self::Fixed),
            "name" | "foreign" => Some(Self::Flat),
            "remnant" => Some(Self::Orphan),
            // Chinese version 1 joins a stem and its affix with these.
            "case:suff" | "case:pref" => Some(Self::Compound),
            _ => Self::named(name).or_else(|| Self::from_name(name.split_once(':')?.0)),
        }
    }
}
