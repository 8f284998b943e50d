# py_create_kernel: build a program with PyOpenCL, and get its kernels in two ways.
#
# Try: misspell something in py_create_kernel.cl and run again, to see the compiler's log.

import pyopencl as cl

import ocia


def main(device: cl.Device) -> bool:
    context = cl.Context([device])
    program = cl.Program(context, ocia.read_kernel_source("ch09_bindings/py_create_kernel.cl"))
    try:
        program.build()
    except cl.Error as error:
        if error.code != cl.status_code.BUILD_PROGRAM_FAILURE:
            raise
        log = program.get_build_info(device, cl.program_build_info.LOG)
        ocia.fail(f"clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE ({error.code}):\n{log}")

    names = sorted(program.get_info(cl.program_info.KERNEL_NAMES).split(";"))
    print("The program has:", *names)

    # The attribute may make a new kernel at each use, so keep the one that it gives.
    add = cl.Kernel(program, "add")
    multiply = program.multiply
    print(f"By constructor: {add.function_name}")
    print(f"By attribute: {multiply.function_name}")

    return (ocia.expect(names == ["add", "divide", "multiply", "subtract"], "four kernels are due")
            and ocia.expect(add.function_name == "add", "the first kernel is add")
            and ocia.expect(multiply.function_name == "multiply", "the second is multiply"))


if __name__ == "__main__":
    ocia.run(main)
