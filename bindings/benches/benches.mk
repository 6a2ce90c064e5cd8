# The measurements in docs/embedding.md and docs/java.md. They are too slow for `make test`.

.PHONY: endurance endurance-cpp endurance-java hosted-editor

endurance: endurance-cpp endurance-java

endurance-cpp: stage
	$(CXX) -std=c++17 $(STRICT) -O1 bindings/benches/endurance.cpp $(LINK) -o $(OUT)/endurance
	$(OUT)/endurance $(MODEL)

# The heap is fixed and touched, so that whatever grows is native.
endurance-java: jar
	$(JAVAC) -cp $(JAR) -d $(JAVA_OUT)/benches bindings/benches/Endurance.java
	java -Xms64m -Xmx64m -XX:+AlwaysPreTouch -XX:TieredStopAtLevel=1 $(JAVA_HOME_FLAG) \
	    -cp $(JAR):$(JAVA_OUT)/benches Endurance $(MODEL)

$(BENCH)/.ready-to-host: bindings/benches/requirements.txt $(BENCH)/.ready
	$(@D)/pip install --quiet --requirement $<
	touch $@

hosted-editor: data stage $(BENCH)/.ready-to-host
	$(BENCH)/python bindings/benches/hosted_editor.py $(DATA)/terms/iate.ende.jsonl $(NATIVE) $(MODEL) $(FLAGS)
