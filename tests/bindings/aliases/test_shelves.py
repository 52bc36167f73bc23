"""Objects that one call is passed twice, or that lead to each other."""

import gc
import tracemalloc
import weakref

import pytest
from lib import shelves
from lib.shelves import book, cursor, door, link, shelf
from pytest import raises


def pages_of(books):
    return [each.pages.tolist() for each in books]


def test_an_input_that_is_the_written_object_is_copied():
    novel = book(pages=[1, 2])
    novel.become(novel)
    assert novel.pages.tolist() == [1, 2]


def test_an_input_that_lies_in_the_written_object_is_copied():
    case = shelf(books=[book(pages=[1]), book(pages=[2, 3])])
    case.restock(case.books)
    assert pages_of(case.books) == [[2, 3], [1]]
    case.keep_only(case.books[1])
    assert pages_of(case.books) == [[1]]


@pytest.mark.parametrize("is_native", [False, True])
def test_an_input_that_is_a_written_element_is_copied(is_native):
    books = [book(pages=[7]), book(pages=[8])]
    if is_native:
        books = shelf(books=books).books
    shelves.count_from(books, books[0])
    assert pages_of(books) == [[7, 1], [7, 2]]


def test_written_sequences_share_no_object():
    first, second, third = book(), book(), book()
    with raises(ValueError, match="'left' and 'right' are both written to, but share an object"):
        shelves.mark_both([first, second], [third, second])
    with raises(ValueError, match="share an object"):
        shelves.mark_all(first, [second, first])
    shelves.mark_both([first, third], [second])
    assert (first.year, second.year, third.year) == (1, 2, 1)


def test_no_copy_is_finalized():
    front = door(1)
    shelves.renumber(front, front)
    assert (front.number, shelves.closed) == (2, 0)


def test_a_chain_takes_memory_in_proportion_to_its_length():
    tracemalloc.start()
    head = None
    for value in range(3000):
        head = link(value, head)
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < 3000 * 2000
    assert head.next.next.value == 2997


def test_what_was_reached_through_a_chain_outlives_it():
    head, place = link(1), cursor()
    head.next = link(2)
    head.next.next = link(3)
    head.next.next.next = link(4)
    last = weakref.ref(head.next.next.next)
    shelves.seek_last(place, head)
    del head
    gc.collect()
    assert last() is not None and place.at == 4
