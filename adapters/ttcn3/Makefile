# `make` builds the suite with Eclipse Titan, and `make run` runs it as suite.cfg says.

TITAN_COMPILER ?= compiler
TITAN_INCLUDE ?= /usr/include/titan
TITAN_LIB ?= /usr/lib/titan
export TTCN3_DIR ?= /usr/share/titan

objects = build/Lines.o build/LinePort.o build/Suite.o
compile = $(CXX) -DLINUX -I$(TITAN_INCLUDE) -I. -Ibuild $(CXXFLAGS) -c $< -o $@

build/suite: $(objects)
	$(CXX) $(objects) -L$(TITAN_LIB) -lttcn3 -lcrypto -lxml2 $(LDFLAGS) -o $@

# Titan's program exits with 0 whatever the verdict.
run: build/suite
	build/suite suite.cfg 2>&1 | tee build/verdicts.txt
	@grep -q '^Test execution summary: .* Overall verdict: pass$$' build/verdicts.txt

build/translated: Lines.ttcn Suite.ttcn
	mkdir -p build
	$(TITAN_COMPILER) -L -q -w -o build Lines.ttcn Suite.ttcn
	touch $@

build/Lines.cc build/Suite.cc: build/translated ;

build/LinePort.o: LinePort.cc LinePort.hh build/Lines.cc
	$(compile)

build/%.o: build/%.cc LinePort.hh
	$(compile)

clean:
	rm -rf build

.PHONY: run clean
