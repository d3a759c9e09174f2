#!/usr/bin/env bash
#SBATCH --job-name=portalstorm-merge
#SBATCH --ntasks=1
#
# Follows the array that "submit" makes, and exits with the run's verdict: merge.sbatch FOLDER
set -eu

folder=$1
if ! compgen -G "$folder/shard-*.db" >/dev/null; then
    echo "no shard left a database; see the logs in $folder" >&2
    exit 3
fi

# Databases need a local disk while they are open.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cp "$folder"/shard-*.db* "$scratch"
cd "$scratch"

status=0
portalstorm merge shard-*.db --db merged.db || status=$?
if [[ -e merged.db ]]; then
    cp merged.db "$folder"
    portalstorm report --db merged.db --output "$folder/report.html" || true # the same verdict
fi
exit "$status"
