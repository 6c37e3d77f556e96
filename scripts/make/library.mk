# Builds the library for one target. It needs that target's compiler and nothing else.

PROFILE ?= fast
PROFILES := fast balanced small
# The benchmark's C baselines, and the host build under ASan and UBSan. None is shipped.
BASELINES := portable vector portable-unmasked vector-unmasked
INTERNAL_PROFILES := $(BASELINES) sanitized

ifneq ($(words $(PROFILE)) $(words $(filter $(PROFILE),$(PROFILES) $(INTERNAL_PROFILES))),1 1)
$(error unknown PROFILE '$(PROFILE)': use one of $(PROFILES))
endif

# Those of the usual variables that are set, and come from the `command` line or the `environment`.
tool_variables_from = $(strip $(foreach name,CC AR OBJCOPY CPPFLAGS CFLAGS ASFLAGS LDFLAGS LDLIBS,\
	$(if $(and $(filter $(1),$(origin $(name))),$($(name))),$(name))))

.PHONY: lib describe list-targets

list-targets:
	@echo $(TARGETS)

ifeq ($(TARGET),)

lib describe:
	$(error name a target: make $@ TARGET=t, where t is one of $(TARGETS))

else

ifneq ($(words $(TARGET)) $(words $($(TARGET).backend)),1 1)
$(error unknown TARGET '$(TARGET)': use one of $(TARGETS), or an AVR part that avr-gcc knows)
endif

BACKEND := $(if $(filter $(BASELINES),$(PROFILE)),portable,$($(TARGET).backend))
OUT := $(BUILD)/$(TARGET)$(if $(filter fast,$(PROFILE)),,-$(PROFILE))

TARGET_FLAGS := $($(TARGET).flags)
include scripts/make/toolchain.mk

fast.flags := -O2
balanced.flags := -O2 -DPRESENT_BALANCED
small.flags := -Os -DPRESENT_SMALL
portable.flags := -O3 -DPRESENT_PORTABLE_BASELINE
vector.flags := $(portable.flags) -DPRESENT_PORTABLE_VECTOR
portable-unmasked.flags := $(portable.flags)
vector-unmasked.flags := $(vector.flags)
sanitized.flags := -O1 -g
ifeq ($(PROFILE),sanitized)
TARGET_FLAGS += -fsanitize=address,undefined -fno-sanitize-recover=all
endif

# The folders decide what is built. CMakeLists.txt follows the same rule, and a test holds it to it.
PRIMITIVES := $(filter-out base include masked modes,$(sort $(notdir $(wildcard common/*))))
WITHOUT_ASSEMBLY := $(foreach p,$(PRIMITIVES),$(if $(wildcard arch/$(BACKEND)/$(p)/*),,$(p)))
backend_of = $(if $(filter $(1),$(WITHOUT_ASSEMBLY)),portable,$(BACKEND))
LIB_FOLDERS := arch/$(BACKEND)/base \
	$(foreach p,$(PRIMITIVES),common/$(p) arch/$(call backend_of,$(p))/$(p))
LIB_SOURCES := $(sort $(wildcard $(LIB_FOLDERS:=/*.[cS])))
# The masked ciphers need no baseline, and take a fifth of the time to compile.
ifneq ($(filter %-unmasked,$(PROFILE)),)
LIB_SOURCES := $(foreach file,$(LIB_SOURCES),$(if $(findstring masked,$(file)),,$(file)))
endif
LIB_INCLUDES := common/include common arch/$(BACKEND) $(filter-out arch/$(BACKEND),arch/portable)

# LTO would merge the constant-time code with its callers, and optimise it afresh there.
LIB_FLAGS := $(TARGET_FLAGS) $(LIB_INCLUDES:%=-I%) -include scripts/make/any_abi.h $(USER_FLAGS) \
	$($(PROFILE).flags) -fno-lto
LIB_ASFLAGS := $(LIB_FLAGS) -Wa,--fatal-warnings $(call given,ASFLAGS)

# GCC must not turn loops into calls of memcpy or memset: the library depends on nothing.
GLUE_FLAGS := $(if $(IS_CLANG),,-fno-tree-loop-distribute-patterns) $($(BACKEND).glue_flags) \
	$($(BACKEND).$(PROFILE)_glue_flags)
# On 32-bit Arm, Clang lacks the flag that keeps C out of the vector registers.
ifneq ($(and $(IS_CLANG),$(filter -mgeneral-regs-only,$(GLUE_FLAGS))),)
GLUE_FLAGS += -fno-vectorize -fno-slp-vectorize
endif
ACCEPTED_GLUE_FLAGS := $(call accepted,$(GLUE_FLAGS))
LIB_CFLAGS := $(WARNINGS) $(LIB_FLAGS) -ffreestanding -fno-stack-protector -ffunction-sections \
	-fdata-sections $(ACCEPTED_GLUE_FLAGS)

LIB_OBJECTS := $(LIB_SOURCES:%=$(OUT)/obj/%.o)

lib: $(OUT)/libpresent.a $(OUT)/present.o
	@:$(foreach p,$(strip $(WITHOUT_ASSEMBLY)),$(info libpresent: $(p) has no $(BACKEND) assembly, and takes the portable C))

# Every object depends on this record, which is rewritten when a tool or a flag changes. So it is
# when a primitive gains assembly, whose configuration then hides the portable one.
RECORD := $(OUT)/built-with
BUILT_WITH := $(strip $(CURDIR) $(TARGET_CC) $(COMPILER_VERSION) $(LIB_CFLAGS) $(LIB_ASFLAGS) \
	$(WITHOUT_ASSEMBLY) $(TARGET_AR) $(TARGET_OBJCOPY) $(call given,LDFLAGS) $(call given,LDLIBS))
ifneq ($(BUILT_WITH),$(shell { read -r line <$(RECORD) && printf %s "$$line"; } 2>/dev/null))
.PHONY: $(RECORD)
endif

$(RECORD): scripts/make/library.mk | have-compiler build-folder
	@:$(foreach flag,$(filter-out $(ACCEPTED_GLUE_FLAGS),$(GLUE_FLAGS)),\
		$(info libpresent: building without $(flag), which the compiler refuses))
	@mkdir -p $(@D)
	@printf '%s\n' $(call quote,$(BUILT_WITH)) >$@

$(OUT)/obj/%.c.o: %.c $(RECORD)
	@mkdir -p $(@D)
	$(TARGET_CC) $(LIB_CFLAGS) -MMD -MP -c $< -o $@

# AVR's assembler leaves padding in .avr.prop uninitialised. With this, glibc hands it zeros.
ifeq ($(BACKEND),avr)
$(OUT)/obj/%.S.o: export MALLOC_PERTURB_ = 255
endif
$(OUT)/obj/%.S.o: %.S $(RECORD)
	@mkdir -p $(@D)
	$(TARGET_CC) $(LIB_ASFLAGS) -MMD -MP -c $< -o $@

# A folder's date changes when a source leaves it.
$(OUT)/libpresent.a $(OUT)/present.o: common arch/$(BACKEND) $(LIB_FOLDERS)

$(OUT)/libpresent.a: $(LIB_OBJECTS)
	@rm -f $@
	$(TARGET_AR) rcsD $@ $(LIB_OBJECTS)

# --unique keeps sections of one name apart, so that --gc-sections can still drop each.
# AVR's linker adds its default memory sizes, which would override those of the user's part.
$(OUT)/present.o: $(LIB_OBJECTS)
	$(TARGET_CC) $($(TARGET).flags) $(filter -m% --target=%,$(USER_FLAGS)) -nostdlib -r \
		-Wl,--unique$(if $(IS_CLANG),,='.text.*') $(LIB_OBJECTS) -o $@
	$(TARGET_OBJCOPY) --localize-hidden --wildcard --strip-symbol='__*_REGION_*__' $@

# The harness learns about a target and a build here, so that it works nothing out for itself.
CORE_FACTS := backend flags board simulator tracer flash ram ram_start bit_band timing variable_time
describe:
	@:$(foreach fact,$(CORE_FACTS),$(info $(fact)=$($(TARGET).$(fact))))
	@:$(info toolchain=$(CROSS_COMPILE))$(info selected_if=$($(BACKEND).selected_if))
	@:$(info folder=$(OUT))$(info sources=$(LIB_SOURCES))$(info includes=$(LIB_INCLUDES))
	@:$(info c_flags=$(LIB_CFLAGS))$(info without_assembly=$(WITHOUT_ASSEMBLY))

-include $(LIB_OBJECTS:.o=.d)

endif
