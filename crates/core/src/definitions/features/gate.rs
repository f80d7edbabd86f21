//! What shows, before any tagging, that a sentence may define something.

use super::{bucket, emit, mix};
use crate::definitions::words::{Word, Words};

/// Words up to this rarity stand for themselves; others for their shape.
const COMMON: u8 = 3;
const FUNCTION_WORD: u8 = 1;

fn class(word: &Word, common: u8) -> u32 {
    if word.lexeme.rarity <= common { word.lexeme.stem } else { word.shape as u32 + 1 }
}

pub fn gate(words: &Words, out: &mut Vec<u32>) {
    out.clear();
    let (mut one, mut two, mut three, mut previous) = (0, 0, 0, 0);
    // The function words so far, with each run of other words as one gap.
    let mut skeleton = [0; 3];
    let mut opening = 0;
    for (position, word) in words.iter().enumerate() {
        let (fine, coarse) = (class(word, COMMON), class(word, FUNCTION_WORD));
        emit!(out, "word", if word.lexeme.rarity <= 5 { word.lexeme.stem } else { word.lexeme.suffix });
        emit!(out, "pair", previous, fine);
        emit!(out, "four", three, two, one, coarse);
        let bone = if word.lexeme.rarity <= FUNCTION_WORD { word.lexeme.stem } else { 1 };
        if bone != skeleton[2] {
            emit!(out, "skeleton", skeleton[0], skeleton[1], skeleton[2], bone);
            skeleton = [skeleton[1], skeleton[2], bone];
        }
        if position < 5 {
            opening = mix(opening, coarse);
            emit!(out, "opening", opening);
            emit!(out, "early", position, fine);
        }
        (three, two, one, previous) = (two, one, coarse, fine);
    }
    emit!(out, "length", bucket(words.len()), one);
}
