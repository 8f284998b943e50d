from lab_tools import Mistake

ONE_TILE = "8 x 8 points, dimension 8"
WHOLE_TILES = "32 x 16 points, dimension 24"
ODD = "37 x 45 points, dimension 1031"
SAFETY = "no races or bad accesses"
BUDGET = "a third of the plain kernel's reads"

B_FROM_GLOBAL_MEMORY = """(column < b_count && first + t < dimension
                                 ? b[column * dimension + first + t] : 0);"""

MISTAKES = [
    # A single pair is right all the same: the junk after a and the junk after b cancel.
    Mistake("no guard on the last coordinates", {" && c < dimension": ""}, loses={
        ODD: r"wrong_answer: distances\[0\] \(row 0, column 0\): expected",
        SAFETY: r"bad_access: .*reads a\[2\d\d\], but a has 247 .*distances.cl:\d+: a_tile",
        BUDGET: "wrong_answer: .*needs a right answer first"}),
    Mistake("swapped index", {"b_tile[x][t]": "b_tile[y][t]"}, loses={
        ONE_TILE: r"wrong_answer: distances\[1\] \(row 0, column 1\): expected",
        WHOLE_TILES: r"wrong_answer: distances\[1\] \(row 0, column 1\): expected",
        ODD: r"wrong_answer: distances\[1\] \(row 0, column 1\): expected",
        SAFETY: "wrong_answer: .*needs a right answer first",
        BUDGET: "wrong_answer: .*needs a right answer first"}),
    Mistake("no second barrier",
            {"barrier(CLK_LOCAL_MEM_FENCE);  // the next round overwrites the tiles": ""}, loses={
                SAFETY: r"race: .*local memory.*: [ab]_tile\[y\]\[x\] = .*const float difference"},
            may_lose=(WHOLE_TILES, ODD, BUDGET)),
    Mistake("only a is shared", {"b_tile[x][t];": B_FROM_GLOBAL_MEMORY}, loses={
        BUDGET: r"over_budget: .* bytes read from global memory; the budget is 18480"}),
]
