#!/usr/bin/env bash
# render.sbatch SHARDS|join PROGRAM RENDER_ARGUMENTS...
# One task of the array that `submit` starts, or the join after it. A task that is requeued goes on where it stopped.
#SBATCH --requeue
set -euo pipefail

shards=$1 program=$2
shift 2
if [[ $shards == join ]]; then
    arguments=()
    for argument; do
        [[ $argument == --fresh ]] || arguments+=("$argument") # That is for the shards.
    done
    exec "$program" render "${arguments[@]}" --join
fi
exec "$program" render "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
