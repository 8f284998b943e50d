"""Checks that break something on purpose and require the sample to notice."""

from sample import layer_says, require

# What the layer makes a call return.
INJECTED_STATUS = "CL_OUT_OF_HOST_MEMORY"


def survey(sample):
    result = sample.run_in_layer(*sample.small_args, LIST=1)
    sample.require_pass_here(result)
    return result


def muted_kernels(sample):
    for number, kernel in layer_says(survey(sample), r"kernel (\d+) is (\w+)"):
        result = sample.run_in_layer(*sample.small_args, MUTE=number)
        require(result.code == 1, f"exit 1 is due when kernel {kernel} does nothing", result)
        require(result.last_line != "PASSED", "it must not claim to pass", result)


def require_reported_failure(result):
    calls = layer_says(result, r"failing (\w+)")
    require(calls, "the run did not reach the call that was to fail", result)
    own_output = "".join(line for line in result.output.splitlines(keepends=True)
                         if "check_layer: " not in line)
    require(calls[0] in own_output, f"the failure of {calls[0]} has to be reported by name", result)
    if result.code == 0:
        require(INJECTED_STATUS in own_output, "a recovery has to report the status", result)
    else:
        require(result.code == 1, f"exit 1 is due when {calls[0]} fails", result)
        require(result.last_line != "PASSED", "it must not claim to pass", result)


def failing_calls(sample):
    listing = survey(sample)
    call_sites = layer_says(listing, r"call (\d+) is (\w+)")
    require(call_sites, "the layer saw no call", listing)
    for number, call in call_sites:
        if call.startswith("clRelease") and "failing_releases" in sample.exempt:
            continue
        require_reported_failure(sample.run_in_layer(*sample.small_args, FAIL=number, timeout=90))
    print(f"{len(call_sites)} call sites")
