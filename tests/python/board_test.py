import ast
import copy
import pickle
import unittest
from pathlib import Path

import numpy as np

import tilebout
from tilebout import Board, _engine


class Boards(unittest.TestCase):
    def test_a_slide_merges_from_the_wall_and_scores(self):
        slide = Board([[2, 2, 2], [4, 0, 4], [0, 0, 0]]).move("right")
        self.assertEqual(slide.board.rows, [[0, 2, 4], [0, 0, 8], [0, 0, 0]])
        self.assertEqual((slide.gained, slide.changed), (12, True))

    def test_a_slide_that_changes_nothing_says_so(self):
        board = Board([[2, 4], [0, 0]])
        self.assertEqual(board.move("LEFT"), (board, 0, False))
        self.assertEqual(board.legal, ["down"])
        self.assertFalse(board.locked)
        self.assertTrue(Board([[2, 4], [4, 2]]).locked)

    def test_a_stone_slides_and_keeps_tiles_apart(self):
        slide = Board([[0, 8, -1, 8], [0, -1, -1, 0]]).move("left")
        self.assertEqual(slide.board.rows, [[8, -1, 8, 0], [-1, -1, 0, 0]])
        self.assertEqual(str(slide.board), "8 # 8 .\n# # . .")

    def test_a_board_may_be_any_rectangle_and_hold_huge_tiles(self):
        tall = Board([[2**56, 0]] * 2 + [[0, 0]] * 14).move("down")
        self.assertEqual(tall.board.rows, [[0, 0]] * 15 + [[2**57, 0]])
        self.assertEqual(tall.gained, 2**57)

    def test_spawns_are_a_two_or_a_four_on_each_empty_cell(self):
        self.assertEqual(Board([[8, 0], [0, 8]]).spawns(), [
            (Board([[8, 2], [0, 8]]), 0.45), (Board([[8, 4], [0, 8]]), 0.05),
            (Board([[8, 0], [2, 8]]), 0.45), (Board([[8, 0], [4, 8]]), 0.05)])
        self.assertEqual(Board([[2, 2], [2, 2]]).spawns(), [])

    def test_a_board_is_a_value(self):
        board = Board([[2, 0, 0], [0, 0, -1]])
        board.rows[0][0] = 4
        same = [Board(np.array([[2, 0, 0], [0, 0, -1]])), eval(repr(board)),
                Board(zip(*zip(*board.rows))), copy.deepcopy(board),
                pickle.loads(pickle.dumps(board))]
        self.assertEqual(set(same), {board})
        self.assertNotEqual(board, Board([[2, 0], [0, 0], [0, -1]]))

    def test_bad_rows_are_refused_with_the_cause(self):
        for rows, error, cause in [
            (None, TypeError, "a board must be a list of rows, not None"),
            ("2 2 / . .", TypeError, "a list of rows"),
            ([2, 2, 0, 0], TypeError, "row 1 must be a list of cells, not 2"),
            ([[2, 2], [0, "2"]], TypeError, "row 2, column 2 must be a whole"),
            ([[2.0, 2], [0, 0]], TypeError, "not 2.0"),
            ([], ValueError, "2 to 16 rows, not 0"),
            ([[0] * 17] * 2, ValueError, "2 to 16 columns, not 17"),
            ([[2, 2], [0]], ValueError, "ragged.*row 2 has length 1"),
            ([[2, 2, 0], [0, 0, 3]], ValueError, "3 in row 2, column 3 is no"),
            ([[1, 0], [0, 0]], ValueError, "1 in row 1, column 1 is no tile"),
            ([[-2, 0], [0, 0]], ValueError, "row 1, column 1.*not -2"),
            ([[10**5000, 0], [0, 0]], ValueError, "so large a number"),
            ([[2**58, 2], [0, 0]], ValueError, "add up to more than"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                Board(rows)

    def test_bad_directions_are_refused_with_the_good_ones(self):
        for direction, error in [("north", ValueError), ("", ValueError),
                                 ("\ud800", ValueError), (0, TypeError),
                                 (None, TypeError), (b"up", TypeError)]:
            with self.assertRaisesRegex(error, '"up" or "down", not '):
                Board([[2, 2], [0, 0]]).move(direction)


class CompiledModule(unittest.TestCase):
    def test_its_stub_names_all_that_it_has(self):
        def declared(node):
            return {part.target.id if isinstance(part, ast.AnnAssign)
                    else getattr(part, "name", "_") for part in node.body}

        def public(names):
            return {name for name in names if not name.startswith("_")}

        stub = ast.parse(
            Path(tilebout.__file__).with_name("_engine.pyi").read_text())
        [lookahead] = [part for part in stub.body
                       if isinstance(part, ast.ClassDef)]
        self.assertEqual(public(declared(stub)), public(dir(_engine)))
        self.assertEqual(declared(lookahead), public(dir(_engine.Lookahead)))

    def test_it_refuses_a_damaged_board(self):
        for packed in (b"", b"\2\2\0", b"\2\2\0\0\0\x7f", b"\xff\2\0\0"):
            with self.assertRaises(ValueError):
                _engine.slide(packed, "left")
