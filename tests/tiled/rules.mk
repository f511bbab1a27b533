# Targets that test the importer and the extension with the real Tiled. The Makefile includes this.

.PHONY: test-tiled tiled-screenshot

test-tiled: $(BUILD)/arcd | need-node ## Check /level and the extension in the real Tiled
	@$(NEED) tiled=tmxrasterizer xvfb=Xvfb
	$(NODE_TEST) tests/tiled/*.test.js

tiled-screenshot: $(BUILD)/arcd | need-node ## Take docs/tiled.png again
	@$(NEED) tiled=tiled xvfb=Xvfb xdotool=xdotool x11-apps=xwd netpbm=xwdtopnm
	ARCD_BINARY='$(abspath $(BUILD))/arcd' node tests/tiled/screenshot.js
