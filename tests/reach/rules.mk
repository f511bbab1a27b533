# Rules that test /reach against a brute-force oracle, on random and real levels. The Makefile
# includes this file.

.PHONY: test-reach reach-picture

test-reach: $(BUILD)/arcd $(BUILD)/oracle $(NODE_MODULES) ## Compare /reach with a brute-force search
	$(NODE_TEST) tests/reach/*.test.js

$(BUILD)/oracle: $(wildcard tests/reach/oracle/*.[ch]) | need-build
	@mkdir -p $(@D)
	$(CC) -std=c11 -O3 -flto $(WARNINGS) -o $@ $(filter %.c,$^) -lm

reach-picture: $(BUILD)/arcd ## Regenerate docs/reach.svg
	$< reach api/examples/cave.tmx character=@api/examples/hero.json goals=Coin exit=Door format=svg \
	    > docs/reach.svg || [ $$? = 3 ]
