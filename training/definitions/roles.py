"""What the teacher and the student mark in a sentence."""

from enum import IntEnum
from typing import NotRequired, TypedDict

import torch


class Role(IntEnum):
    """What a word is in a definition, in the order of `Role` in crates/core/src/definitions/network/marks.rs."""

    OTHER = 0
    TERM_BEFORE = 1
    DEFINITION_AFTER = 2
    DEFINITION_BEFORE = 3
    TERM_AFTER = 4


class Extent(TypedDict):
    start: int
    end: int


class Term(Extent):
    definition: NotRequired[Extent]


def possible_roles(offsets: torch.Tensor, terms: list[Term]) -> torch.Tensor:
    """For each word or word piece, the roles that agree with the labels. What nobody marked may have any."""

    def within(extent: Extent) -> torch.Tensor:
        return (offsets[:, 1] > extent["start"]) & (offsets[:, 0] < extent["end"])

    def one_of(*roles: Role) -> torch.Tensor:
        return torch.tensor([role in roles for role in Role])

    unmarked = one_of(Role.OTHER) if terms else one_of(*Role)
    if any("definition" not in term for term in terms):
        unmarked |= one_of(Role.DEFINITION_AFTER, Role.DEFINITION_BEFORE)
    possible = unmarked.repeat(len(offsets), 1)
    for term in terms:
        words = term.get("definition")
        if words is None:
            possible[within(term)] = one_of(Role.TERM_BEFORE, Role.TERM_AFTER)
            continue
        follows = words["start"] > term["start"]
        possible[within(words)] = one_of(Role.DEFINITION_AFTER if follows else Role.DEFINITION_BEFORE)
        possible[within(term)] = one_of(Role.TERM_BEFORE if follows else Role.TERM_AFTER)
    return possible
