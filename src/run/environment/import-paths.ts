/** The variables that list folders to import code from. */
export const IMPORT_PATHS: string[] = ["PYTHONPATH", "MYPYPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB", "CLASSPATH"];
