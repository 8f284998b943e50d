# Builds the autograder from the files in Gradescope's zip. Ubuntu 22.04, a usual base image there,
# has a CMake too old for the project's own build.

CXXFLAGS = -std=c++17 -pthread -Icommon -Icommon/process -Ilabs/grader
LDLIBS = -pthread -lOpenCL -ldl

objects = $(patsubst %.cpp,%.o,$(wildcard $(1)))

all: bin/autograder bin/ocia_lab_runner bin/ocia_lab_limit

bin/autograder: $(call objects,labs/gradescope/*.cpp labs/[0-9]*/*.cpp labs/grader/*.cpp \
                               common/*.cpp common/process/*.cpp)
bin/ocia_lab_runner: $(call objects,labs/runner/*.cpp labs/grader/job.cpp common/*.cpp)
bin/ocia_lab_limit: labs/limit/main.o labs/limit/posix.o

bin/autograder bin/ocia_lab_runner bin/ocia_lab_limit:
	mkdir -p bin
	$(CXX) -o $@ $^ $(LDLIBS)
