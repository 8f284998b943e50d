# add_sample() leaves out whatever asks for a later OpenCL than the headers have.

set(not_in_oclgrind oclgrind "Oclgrind is an OpenCL 1.2 device, without SVM")

add_sample(svm_basic KERNELS ch17_svm/svm_basic.cl NEEDS svm_fine SMALL --size 1000
    EXEMPT ${not_in_oclgrind})
add_sample(svm_coarse KERNELS ch17_svm/svm_coarse.cl NEEDS svm_coarse SMALL --size 1000
    EXEMPT ${not_in_oclgrind})
add_sample(svm_tree KERNELS ch17_svm/svm_tree.cl NEEDS svm_coarse SMALL --size 1000
    EXEMPT ${not_in_oclgrind})
add_sample(svm_commands NEEDS svm_coarse EXEMPT ${not_in_oclgrind})
