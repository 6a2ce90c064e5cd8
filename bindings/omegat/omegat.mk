# The OmegaT plug-in, its tests and its screenshot. docs/omegat.md describes the targets.

OMEGAT_JAR ?= /usr/share/omegat/OmegaT.jar
OMEGAT_OUT := $(abspath $(OUT)/omegat)
OMEGAT_PLUGIN := $(subst termweave-,termweave-omegat-,$(JAR))
# OmegaT's jar and JUnit's name optional ones that need not be installed, hence -path.
OMEGAT_JAVAC := $(JAVAC) -Xlint:-path -proc:none

.PHONY: omegat omegat-tests test-omegat screenshot-omegat

test-bindings: test-omegat

# The binding's jar with the plug-in's classes added.
omegat: jar
	$(call need,test -f $(OMEGAT_JAR),omegat)
	@rm -rf $(OMEGAT_OUT)/classes
	$(OMEGAT_JAVAC) -Xdoclint:all,-missing -cp $(JAR):$(OMEGAT_JAR) -d $(OMEGAT_OUT)/classes \
	    bindings/omegat/src/main/java/org/termweave/omegat/*.java
	sed 's/@VERSION@/$(VERSION)/' bindings/omegat/manifest.txt > $(OMEGAT_OUT)/manifest.txt
	cp $(JAR) $(OMEGAT_PLUGIN)
	jar --update --file $(OMEGAT_PLUGIN) --manifest $(OMEGAT_OUT)/manifest.txt -C $(OMEGAT_OUT)/classes .

# OmegaT gets a home of its own. It finds the plug-in in its plugins folder, and not on the class path.
omegat-tests: omegat
	$(call need,ls $(subst :, ,$(JUNIT)),junit5)
	$(call need,command -v xvfb-run && command -v xauth && fc-list | grep -q .,xvfb xauth fontconfig fonts-dejavu-core)
	@rm -rf $(OMEGAT_OUT)/tests $(OMEGAT_OUT)/home
	@mkdir -p $(OMEGAT_OUT)/home/.omegat/plugins $(OMEGAT_OUT)/home/.cache/termweave/models
	cp bindings/omegat/src/test/config/* $(OMEGAT_OUT)/home/.omegat
	cp $(OMEGAT_PLUGIN) $(OMEGAT_OUT)/home/.omegat/plugins
	ln -s $(abspath $(MODEL)) $(OMEGAT_OUT)/home/.cache/termweave/models/google-t5--t5-small
	$(OMEGAT_JAVAC) -cp $(OMEGAT_JAR):$(JUNIT) -d $(OMEGAT_OUT)/tests bindings/omegat/src/test/java/*.java

OMEGAT_RUN := TERMWEAVE_HOME=$(OMEGAT_OUT)/home/.cache/termweave xvfb-run -a -s '-screen 0 1280x800x24' \
    java -XX:TieredStopAtLevel=1 -Duser.home=$(OMEGAT_OUT)/home -Duser.language=en -Dawt.useSystemAAFontSettings=on \
    -cp $(OMEGAT_JAR):$(OMEGAT_OUT)/tests:$(JUNIT)

# OmegaT's log goes to standard error, and is shown only after a failure.
test-omegat: omegat-tests
	$(OMEGAT_RUN) org.junit.platform.console.ConsoleLauncher --fail-if-no-tests --disable-banner --disable-ansi-colors \
	    --scan-classpath $(OMEGAT_OUT)/tests 2> $(OMEGAT_OUT)/omegat.log || { grep -v PLUGIN_LOAD_OK $(OMEGAT_OUT)/omegat.log; exit 1; }

screenshot-omegat: omegat-tests
	$(OMEGAT_RUN) Screenshot docs/images/omegat.png
