//! The kinds of feature, and a term's weighed features of every kind.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};

macro_rules! views {
    ($($(#[$doc:meta])* $view:ident $name:literal $most:literal,)*) => {
        /// A kind of feature. Indexes store the discriminant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum View {
            $($(#[$doc])* $view,)*
        }

        impl View {
            pub const COUNT: usize = [$($name),*].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$view),*];

            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The most features of this kind that a term keeps.
            pub(super) fn most(self) -> usize {
                [$($most),*][self as usize]
            }
        }
    };
}

views! {
    /// The one or two words on either side.
    Slots "slots" 64,
    /// The nearest verb and noun on each side, with the preposition between.
    Governors "governors" 32,
    /// The words near it.
    Words "words" 64,
    /// The terms near it in a list, and itself.
    Neighbours "neighbours" 56,
    /// The lists that hold it.
    Lists "lists" 40,
    Documents "documents" 40,
    /// What the text calls it, and its own head word.
    Labels "labels" 16,
    /// Its pattern of capitals and digits, and its first and last letters.
    Shape "shape" 12,
    /// Its words.
    Parts "parts" 12,
    /// Its runs of letters.
    Letters "letters" 24,
    /// The clusters of its words.
    Kinds "kinds" 12,
    /// How often each tag and function word adjoins it.
    Syntax "syntax" 20,
}

/// A feature and its weight: four bits for the view, 23 for a hash, and five for the weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cell(u32);

impl Cell {
    const LEVEL_BITS: u32 = 5;
    const HASH_BITS: u32 = 23;
    /// Levels are spaced as squares, up to this weight.
    const MAX_WEIGHT: f32 = 30.0;
    const TOP_LEVEL: f32 = 31.0;

    pub(super) fn new(feature: u32, weight: f32) -> Self {
        let level = ((weight / Self::MAX_WEIGHT).sqrt() * Self::TOP_LEVEL + 0.5).clamp(1.0, Self::TOP_LEVEL);
        Self(feature << Self::LEVEL_BITS | level as u32)
    }

    /// The feature with this value in a view. Values below 2²³ stay apart.
    pub fn feature_of(view: View, value: u32) -> u32 {
        (view as u32) << Self::HASH_BITS | (value ^ value >> Self::HASH_BITS) & ((1 << Self::HASH_BITS) - 1)
    }

    /// The value that [`Self::feature_of`] was given, if that was below 2²³.
    pub fn value_of(feature: u32) -> u32 {
        feature & ((1 << Self::HASH_BITS) - 1)
    }

    /// Its view and hash.
    pub fn feature(self) -> u32 {
        self.0 >> Self::LEVEL_BITS
    }

    fn view_number(self) -> usize {
        (self.0 >> (Self::LEVEL_BITS + Self::HASH_BITS)) as usize
    }

    pub fn weight(self) -> f32 {
        let level = (self.0 & ((1 << Self::LEVEL_BITS) - 1)) as f32;
        level * level * (Self::MAX_WEIGHT / (Self::TOP_LEVEL * Self::TOP_LEVEL))
    }
}

/// The strongest features of a term or phrase, view after view.
#[derive(Clone, Debug)]
pub struct Profile<'a>(pub(super) Cow<'a, [Cell]>);

impl Profile<'_> {
    /// Added to the length of a row, so that one chance match does not make two rare terms alike.
    pub const SHRINKAGE: f32 = 5.0;

    pub fn row(&self, view: View) -> &[Cell] {
        let rest = &self.0[self.0.partition_point(|cell| cell.view_number() < view as usize)..];
        &rest[..rest.partition_point(|cell| cell.view_number() <= view as usize)]
    }

    /// The length of a view's row as a vector, which grows with the evidence.
    pub fn length(&self, view: View) -> f32 {
        self.row(view).iter().map(|cell| cell.weight().powi(2)).sum::<f32>().sqrt()
    }

    /// A view's features, with weights of nearly unit length together.
    pub fn unit_row(&self, view: View) -> impl Iterator<Item = (u32, f32)> {
        let scale = (self.length(view) + Self::SHRINKAGE).recip();
        self.row(view).iter().map(move |cell| (cell.feature(), cell.weight() * scale))
    }
}
