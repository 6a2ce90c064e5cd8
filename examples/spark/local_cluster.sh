#!/bin/sh
# Runs TranslateCorpus on a local cluster of two workers, and compares its output with the command's.
#
#     SPARK_HOME=FOLDER local_cluster.sh JAR MODEL_FOLDER TERMWEAVE_COMMAND
set -eu
here=$(dirname "$(realpath "$0")")
jar=$(realpath "$1")
model=$(realpath "$2")
termweave=$(realpath "$3")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

javac -proc:none -Xlint:all,-path,-classfile -Werror -cp "$jar:$SPARK_HOME/jars/*" \
    -d classes "$here/TranslateCorpus.java"
jar --create --file job.jar -C classes .
# Spark refuses an archive with an entry for the folder itself.
(cd "$model" && tar -cf "$scratch/model.tar" -- *)
for number in $(seq 40); do
    for part in 'relief valve' gasket impeller; do echo "Check the $part of pump $number."; done
done >corpus.en

# The workers of a local cluster need to be told the Scala version, which is in the name of Spark's jars.
SPARK_SCALA_VERSION=$(ls "$SPARK_HOME/jars" | sed -n 's/^spark-core_\([0-9.]*\)-.*/\1/p')
export SPARK_SCALA_VERSION SPARK_LOCAL_IP=127.0.0.1 TERMWEAVE_HOME="$scratch/cache"
"$SPARK_HOME/bin/spark-submit" --master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false \
    --conf spark.cores.max=2 --conf spark.scheduler.minRegisteredResourcesRatio=1 \
    --jars "$jar" --archives model.tar#model --files "$here/glossary.tsv" \
    --class TranslateCorpus job.jar corpus.en translated 8 >summary 2>log || { tail -n 40 log && exit 1; }

cat summary
grep -qx '2 models loaded, 0 lines failed' summary
"$termweave" translate --model "$model" --from en --to de --threads 1 \
    --glossary "$here/glossary.tsv" <corpus.en >expected
cat translated/part-* | diff expected -
echo "$(wc -l <expected) lines, the same as the command's, such as: $(head -n 1 expected)"
