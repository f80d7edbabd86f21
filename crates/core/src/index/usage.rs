//! What a term's mentions say of it: how common it is and how it stands in the text.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};

use super::text::{Place, Text, Window};
use crate::syntax::Tag;
use crate::terms::{Role, Shape, Standing};
use crate::text::flag;

/// The shares from [`Share::Capitalised`] on need the text, and are estimated from about this many mentions.
const READ_MENTIONS: usize = 128;

macro_rules! shares {
    ($($(#[$doc:meta])* $share:ident,)*) => {
        /// A property of mentions, of which a term's [`Usage`] has the share. Indexes store these in order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Share {
            $($(#[$doc])* $share,)*
        }

        impl Share {
            pub const ALL: [Self; [$(Self::$share),*].len()] = [$(Self::$share),*];

            pub fn name(self) -> &'static str {
                [$(stringify!($share)),*][self as usize]
            }
        }
    };
}

shares! {
    /// It is all of its noun phrase.
    Whole,
    Opens,
    Closes,
    /// It is exactly a quotation or a marked run.
    SetOff,
    /// It is all of its block, or opens it as a label.
    Label,
    /// It stands before "is a" or after "called".
    Introduced,
    InHeading,
    /// A reader would count it for a longer term.
    Covered,
    Listed,
    /// It is an abbreviation or a surname.
    ShortForm,
    /// It is written as a name.
    Capitalised,
    Plural,
    /// Its last word is tagged as a proper noun.
    Proper,
    /// Its last word is tagged as a verb or an adjective.
    NoNoun,
    Code,
    /// It is bold, in italics or marked as being defined.
    Stressed,
    Linked,
    /// An article, a number, or another noun or adjective comes right before it.
    AfterArticle,
    AfterNumber,
    AfterModifier,
    /// A noun, or `of`, comes right after it.
    BeforeNoun,
    BeforeOf,
    /// It opens a sentence, and it ends a clause.
    OpensSentence,
    EndsClause,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Usage {
    pub mentions: u32,
    /// The mentions that a reader would count for it, and not for a longer term.
    pub frequency: u32,
    /// The documents that hold one of those.
    pub documents: u32,
    /// By [`Share`], in 255ths of the mentions and rounded up.
    shares: [u8; Share::ALL.len()],
}

impl Usage {
    pub(crate) fn of(text: &Text, places: &[Place]) -> Self {
        let mut counts = [0usize; Share::ALL.len()];
        let (mut frequency, mut documents, mut document_end) = (0, 0, 0);
        for place in places {
            let flags = [
                Standing::WHOLE,
                Standing::OPENS,
                Standing::CLOSES,
                Standing::SET_OFF,
                Standing::LABEL,
                Standing::INTRODUCED,
                Standing::IN_HEADING,
                Standing::COVERED,
                Standing::LISTED,
            ];
            counts.iter_mut().zip(flags).for_each(|(count, flag)| *count += usize::from(place.standing.has(flag)));
            counts[Share::ShortForm as usize] += usize::from(place.is_short_form());
            if !place.standing.has(Standing::COVERED) {
                frequency += 1;
                if place.start() >= document_end {
                    documents += 1;
                    document_end = text.document_range(text.document_at(place.start())).end;
                }
            }
        }
        let (mut window, mut read) = (Window::default(), 0);
        for &place in places.iter().step_by(places.len().div_ceil(READ_MENTIONS).max(1)) {
            text.read(place, 2, &mut window);
            let seen = counts[Share::Capitalised as usize..].iter_mut().zip(seen_in(&window));
            seen.for_each(|(count, holds)| *count += usize::from(holds));
            read += 1;
        }
        let among = |share: usize| if share < Share::Capitalised as usize { places.len() } else { read }.max(1);
        let shares = std::array::from_fn(|share| (255 * counts[share]).div_ceil(among(share)) as u8);
        Self { mentions: places.len() as u32, frequency, documents, shares }
    }

    /// From 0 to 1.
    pub fn share(&self, share: Share) -> f32 {
        f32::from(self.shares[share as usize]) / 255.0
    }
}

/// Which of the shares from [`Share::Capitalised`] on a mention counts for.
fn seen_in(window: &Window) -> [bool; 14] {
    let (words, mention) = (window.words(), &window.mention);
    let (last, before, after) = (&words[mention.end - 1], words.before(mention.start), words.at(mention.end));
    [
        words.is_name(mention.end - 1),
        last.is_plural(),
        last.tag() == Tag::Propn,
        matches!(last.tag(), Tag::Verb | Tag::Adj),
        last.is_code(),
        last.flags & flag::STRESS != 0,
        last.flags & flag::LINK != 0,
        before.role() == Role::Article,
        before.tag() == Tag::Num,
        before.is_noun() || before.tag() == Tag::Adj,
        after.is_noun(),
        after.role() == Role::Of,
        before.is_edge(),
        after.shape() == Shape::Mark,
    ]
}

/// At most `count` mentions, evenly spread. Those that count for a longer term are left out if enough others remain.
pub(super) fn sample(places: &[Place], count: usize) -> Cow<'_, [Place]> {
    if places.len() <= count {
        return places.into();
    }
    let own: Vec<Place> = places.iter().copied().filter(|place| !place.standing.has(Standing::COVERED)).collect();
    let all = if 4 * own.len() >= count { &own } else { places };
    spread(all, count).collect()
}

/// The same, but those that count for a longer term make up the number.
pub(super) fn full_sample(places: &[Place], count: usize) -> Cow<'_, [Place]> {
    if places.len() <= count {
        return places.into();
    }
    let (covered, own): (Vec<Place>, Vec<Place>) =
        places.iter().partition(|place| place.standing.has(Standing::COVERED));
    let mut some: Vec<Place> = spread(&own, count).chain(spread(&covered, count.saturating_sub(own.len()))).collect();
    some.sort_by_key(|place| place.start());
    some.into()
}

fn spread(all: &[Place], most: usize) -> impl Iterator<Item = Place> {
    let count = most.min(all.len());
    (0..count).map(move |at| all[at * all.len() / count])
}
