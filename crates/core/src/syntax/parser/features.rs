//! What the parser sees of a state. `s0` is the stack's top and `b0` the buffer's first word.

use super::state::{State, coarse};
use crate::syntax::learner::join;

#[inline(always)]
#[rustfmt::skip]
pub fn features(state: &State) -> [u32; 70] {
    let (top, under, next) = (state.stacked(0), state.stacked(1), state.next());
    let (s0, s1) = (state.node(top), state.node(under));
    let (s2, s3) = (state.node(state.stacked(2)), state.node(state.stacked(3)));
    let (b0, b1, b2, b3) = (state.node(next), state.node(next + 1), state.node(next + 2), state.node(next + 3));
    [
        s0.word.key, s0.tag, s0.rival, s0.word.ending, s0.word.shape, s0.frame,
        s1.word.key, s1.tag, s1.rival, s1.word.ending, s1.word.shape, s1.frame,
        b0.word.key, b0.tag, b0.rival, b0.word.ending, b0.word.shape, b0.frame,
        s0.word.entry.fine(), s1.word.entry.fine(), b0.word.entry.fine(), b1.word.entry.fine(),
        s0.word.entry.broad(), s1.word.entry.broad(), b0.word.entry.broad(), b1.word.entry.broad(),
        s2.word.key, s2.tag, s2.frame, s3.tag,
        b1.word.key, b1.tag, b1.rival, b2.word.key, b2.tag, b3.tag, state.node(next + 4).tag,
        s0.left[0].key, s0.left[0].tag, s0.left[0].relation, s0.left[1].relation, s0.left[1].tag,
        s0.right[0].key, s0.right[0].tag, s0.right[0].relation, s0.right[1].relation, s0.right[1].key,
        s1.left[0].key, s1.left[0].tag, s1.left[0].relation, s1.left[1].relation,
        s1.right[0].key, s1.right[0].tag, s1.right[0].relation, s1.right[1].relation,
        b0.left[0].key, b0.left[0].tag, b0.left[0].relation, b0.left[1].relation,
        s2.right[0].relation,
        state.node(top.wrapping_sub(1)).tag, state.node(top + 1).tag, state.node(next - 1).tag,
        coarse(next - top), coarse(top.saturating_sub(under)),
        join(b0.stops.saturating_sub(s0.stops).min(2), s0.stops.saturating_sub(s1.stops).min(2)),
        b0.verbs_ahead, b0.stop_ahead, 
        join(s0.tag, b0.tag), join(s0.tag, s1.tag),
    ]
}
