int second(void);

int only_for_main(void) { return 0; }

int main(void) { return second(); }
