# Builds and installs the extension with PGXS. CMakeLists.txt builds the same files, and the tests.

PG_CONFIG ?= pg_config
root := $(patsubst %/,%,$(dir $(firstword $(MAKEFILE_LIST))))
find = $(patsubst $(root)/%,%,$(sort $(wildcard $(addprefix $(root)/,$(1)))))
version := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(root)/control/pg_rinse.control)

MODULE_big = pg_rinse
MODULEDIR = extension
# A folder is compiled as one unit, which halves the time. The parsers share short names, so each
# of them is a unit of its own.
parsers := $(basename $(call find,src/core/parse/*.cpp))
folders := $(patsubst %/,%,$(sort $(dir $(call find,src/core/*/*.cpp src/pg/*/*.cpp))))
OBJS := $(addsuffix .o,$(parsers) $(filter-out src/core/parse,$(folders)))
DATA := $(call find,control/*)
DATA_built = pg_rinse--$(version).sql
REGRESS := $(basename $(notdir $(call find,sql/*.sql)))
REGRESS_OPTS = --load-extension=pg_rinse --encoding=UTF8 --no-locale
installcheck: export PGOPTIONS = -c rinse.progress_interval=0
word_lists := $(patsubst src/%,generated/%.inc,$(call find,src/core/*/words/*.txt))
EXTRA_CLEAN = generated $(OBJS:.o=.d)

libraries = icu-i18n icu-uc fmt
PG_CPPFLAGS = -I$(root)/src -Igenerated $(shell pkg-config --cflags $(libraries))
PG_CXXFLAGS = -std=c++20 -pthread -fvisibility=hidden -fvisibility-inlines-hidden -MMD -MP
# The headers of PostgreSQL 15 and older use this keyword.
PG_CXXFLAGS += -Wno-register
SHLIB_LINK = $(shell pkg-config --libs $(libraries)) -pthread -lstdc++ -lm

# libphonenumber has no pkg-config file. Without it, the phone readers raise an error.
WITH_PHONENUMBER ?= $(shell $(CXX) -E -x c++ -include phonenumbers/phonenumberutil.h /dev/null \
                      >/dev/null 2>&1 && echo yes)
ifeq ($(WITH_PHONENUMBER),yes)
PG_CPPFLAGS += -DRINSE_WITH_PHONENUMBER
SHLIB_LINK += -lphonenumber -lprotobuf
endif
PG_CPPFLAGS := $(PG_CPPFLAGS)

override with_llvm = no
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)

$(DATA_built): $(root)/scripts/install-script $(wildcard $(root)/src/pg/*/*.sql)
	$< $@

generated/%.inc: $(root)/src/%
	$(root)/scripts/embed-words $< $@

.SECONDEXPANSION:
$(OBJS): %.o: $$(wildcard $(root)/$$*.cpp $(root)/$$*/*.cpp) | $(word_lists)
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $(CFLAGS_SL) $(CPPFLAGS) -c -o $@ -x c++ /dev/null \
	  $(addprefix -include ,$(wildcard $(root)/$*.cpp $(root)/$*/*.cpp))

-include $(OBJS:.o=.d)
