SET threads = {threads};
SET async_threads = {async_threads};
SET memory_limit = '{memory}B';
SET temp_directory = {spill};
SET allowed_paths = [{files}];
SET enable_external_access = false;
SET allowed_configs = ['TimeZone'];
SET lock_configuration = true;
