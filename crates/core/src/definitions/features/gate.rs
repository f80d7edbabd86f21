//! What shows, before any tagging, that a sentence may define something.

use super::{bucket, emit, mix};
use crate::definitions::words::{ModelWord, ModelWords};

const FUNCTION_WORD: u8 = 1;
const COMMON: u8 = 3;

/// A word up to the given rarity stands for itself. For others, the broad cluster does the work of a tag.
fn class(word: &ModelWord, rarity: u8) -> u32 {
    if word.lexeme.rarity <= rarity { word.lexeme.stem } else { mix(word.lexeme.broad.into(), word.shape as u32 + 1) }
}

pub fn gate(words: &ModelWords, out: &mut Vec<u32>) {
    out.clear();
    let (mut one, mut two, mut previous) = (0, 0, 0);
    // The skeleton is the function words, with one gap for each run of other words. These are its last three.
    let mut skeleton = [0; 3];
    // A hash of the whole skeleton so far, and its length.
    let (mut opening, mut bones) = (0, 0);
    for (position, word) in words.iter().enumerate() {
        let (fine, coarse) = (class(word, COMMON), class(word, FUNCTION_WORD));
        let lexeme = word.lexeme;
        emit!(
            out,
            "word",
            if lexeme.rarity <= 5 { lexeme.stem } else { mix(lexeme.cluster.into(), lexeme.rarity.into()) }
        );
        emit!(out, "pair", previous, fine);
        emit!(out, "three", two, one, coarse);
        let bone = if lexeme.rarity <= FUNCTION_WORD { lexeme.stem } else { 1 };
        if bone != skeleton[2] {
            emit!(out, "skeleton", skeleton[0], skeleton[1], skeleton[2], bone);
            skeleton = [skeleton[1], skeleton[2], bone];
            (opening, bones) = (mix(opening, bone), bones + 1);
            if bones <= 6 {
                emit!(out, "opening", opening);
            }
        }
        if position < 6 {
            emit!(out, "early", position.min(3), fine, lexeme.rarity);
        }
        (two, one, previous) = (one, coarse, fine);
    }
    emit!(out, "length", bucket(words.len()), one);
}
