from lab_tools import Mistake

SAFETY = "no races or bad accesses"
SHARED = "the work is shared"
ON_DEVICE = ("256 values, stage 1 alone", "1 negative value", "5001 negative values",
             "10000 values with ties")

BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
ONE_ITEM_LOOPS = {
    BARRIER: "",
    "for (uint active = GROUP_SIZE / 2; active > 0; active /= 2)":
        BARRIER + " for (uint other = 1; other < GROUP_SIZE; other++)",
    "item < active": "item == 0",
    "item + active": "other",
}

MISTAKES = [
    Mistake("missing barrier", {BARRIER: ""}, may_lose=ON_DEVICE, loses={
        SAFETY: r"race: .*local memory, one reading and one writing, with no barrier.*arg_max.cl:",
        SHARED: "wrong_answer: .*needs a right answer first"}),
    Mistake("zero for no value", {"-INFINITY": "0"}, loses={
        "1 negative value": r"wrong_answer: group_values\[0\]: expected -[\d.]+, got 0 ",
        "5001 negative values": r"wrong_answer: group_values\[78\]: expected -[\d.]+, got 0 "}),
    Mistake("a tie goes to the lower slot",
            {"> b.value || (a.value == b.value && a.index < b.index)": ">= b.value"}, loses={
                "10000 values with ties": r"wrong_answer: group_indices\[\d+\]: expected"}),
    Mistake("one work-item does the comparing", ONE_ITEM_LOOPS, loses={
        SHARED: "576 barriers passed, .*at least 1152"}),
]
