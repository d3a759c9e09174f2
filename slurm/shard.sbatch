#!/usr/bin/env bash
#SBATCH --job-name=portalstorm
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=2
#SBATCH --no-requeue
#
# One task of the array that "submit" makes: shard.sbatch FOLDER SCENARIO [FLAG]...
set -eu

folder=$1
shift
shard=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / SLURM_ARRAY_TASK_STEP + 1))

# The database needs a local disk while it is written.
scratch=$(mktemp -d)

# Slurm's SIGTERM reaches portalstorm too, which logs off. Its database is still wanted then.
trap : TERM
status=0
portalstorm run "$@" --shard "$shard/$SLURM_ARRAY_TASK_COUNT" --db "$scratch/shard-$shard.db" ||
    status=$?
cp -R "$scratch/." "$folder"
rm -r "$scratch"
exit "$status"
