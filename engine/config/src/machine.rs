//! How much memory this process may have, for the limits whose defaults follow from it.

const ASSUMED_MEMORY: u64 = 4096 << 20;

/// The least of the machine's memory, its container's limit and the process's own.
pub fn memory() -> u64 {
    let machine = read("/proc/meminfo").and_then(|text| text.split_whitespace().nth(1)?.parse::<u64>().ok());
    let container = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    let limits = container.into_iter().filter_map(|path| read(path)?.trim().parse().ok());
    limits.chain(address_space()).fold(machine.map_or(ASSUMED_MEMORY, |kib| kib * 1024), u64::min)
}

/// What `ulimit -d` and `-v` allow. Unlike a container's limit, they count a thread's whole stack, used or not.
pub fn address_space() -> Option<u64> {
    let soft_limit = |line: &str| {
        let limits = line.strip_prefix("Max data size").or(line.strip_prefix("Max address space"))?;
        limits.split_whitespace().next()?.parse().ok()
    };
    read("/proc/self/limits")?.lines().filter_map(soft_limit).min()
}

fn read(path: &str) -> Option<String> {
    std::fs::read_to_string(path).ok()
}
