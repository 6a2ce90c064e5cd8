# The figures of docs/interfaces.md. `make interfaces FLAGS='--count 1000'` is quick.
INTERFACES := $(abspath $(OUT)/interfaces)

.PHONY: interfaces interface-workers

interfaces: interface-workers $(TEST_FIREFOX)
	$(SERVE_ENV) python3 benches/interfaces/interfaces.py $(TEST_FIREFOX)/enpt $(FLAGS) \
	    --binding C++ $(INTERFACES)/worker \
	    --binding Java 'java $(JAVA_HOME_FLAG) -cp $(JAR):$(INTERFACES) Worker' \
	    --binding Python 'env PYTHONPATH=$(INTERFACES)/python python3 benches/interfaces/python_worker.py' \
	    --binding .NET 'bindings/dotnet/dotnet.sh $(INTERFACES)/built/Translate.dll'

# Each uses its language's package. That for .NET takes the example's project.
interface-workers: stage jar wheel nuget
	@rm -rf $(INTERFACES) && mkdir -p $(INTERFACES)/dotnet
	$(CXX) -std=c++17 $(STRICT) -O2 benches/interfaces/worker.cpp $(LINK) -o $(INTERFACES)/worker
	$(JAVAC) -cp $(JAR) -d $(INTERFACES) benches/interfaces/Worker.java
	python3 -m zipfile --extract $(WHEEL_OUT)/dist/*.whl $(INTERFACES)/python
	cp benches/interfaces/Worker.cs examples/dotnet/Translate.csproj bindings/dotnet/nuget.config $(INTERFACES)/dotnet
	NUGET_PACKAGES=$(INTERFACES)/packages RestoreSources=$(abspath $(dir $(NUPKG))) \
	    bindings/dotnet/dotnet.sh build $(INTERFACES)/dotnet --configuration Release --output $(INTERFACES)/built
