# libpresent. `make help` lists the commands.

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
MAKEFLAGS += --no-builtin-rules --no-print-directory

# Several goals run in the order given, each with all the jobs: they share the build folder.
ifneq ($(word 2,$(MAKECMDGOALS)),)

.PHONY: $(MAKECMDGOALS) each-goal
$(sort $(MAKECMDGOALS)): each-goal
	@:
each-goal:
	@$(foreach goal,$(MAKECMDGOALS),$(MAKE) $(goal) &&) :

else

TARGETS :=
FIRST_RULES := scripts/make/paths.mk $(sort $(wildcard arch/*/backend.mk)) scripts/make/library.mk
include $(FIRST_RULES)
include $(filter-out $(FIRST_RULES) %/toolchain.mk,$(sort $(wildcard scripts/make/*.mk)))

define HELP
make setup                           install the missing compilers, simulators and Python packages
make lib TARGET=t [PROFILE=p]        build/t[-p]/libpresent.a and present.o
make tool [TARGET=t]                 the command, build/host/present, or for a Linux target
make install [TARGET=t] [PREFIX=p]   headers, library, pkg-config and CMake files; honours DESTDIR
make dist [TARGET=t]                 the release packages and their checksums, in build/dist/
make version                         print the release number
make bench [TARGET=t] [PRIMITIVE=p]  cycle counts on the simulators, and build/bench.json
make bench-compare OLD=file          what differs between an earlier bench.json and the last
make board-bench TARGET=t            the benchmark as firmware for your own board
make board-report LOG=file           that firmware's output beside build/bench.json
make figures                         run the benchmark, then refresh the figures in the docs
make compare [TARGET=t]              every method of the papers beside the library's
make compare-figures                 the same, then refresh docs/comparison.md
make test [TARGET=t] [PRIMITIVE=p]   the tests, on the simulators
make test-long                       the same and the slow exhaustive ones, on every distinct build
make leakage [TARGET=t]              the long leakage tests of the masked ciphers
make leakage-figures                 the same, then refresh docs/masking.md
make profile TARGET=t WORK="ctr 16"  the cost of single calls; PART=stm32f4 adds wait states
make mutation TARGET=t [SAMPLE=n]    change single instructions; prove those that no check notices
make prove [TARGET=t] [PRIMITIVE=p]  prove the code that docs/assurance.md lists, for all inputs;
                                     PROFILE=p and PROOFS=regex narrow it too
make lint                            clang-format, ruff and mypy
make clean                           remove build/

Targets: $(TARGETS)
Profiles: $(PROFILES)
BUILD=folder replaces build/. lib, tool and install take CC, CFLAGS and the like.
endef

.PHONY: help
help:
	@:$(info $(HELP))

endif
