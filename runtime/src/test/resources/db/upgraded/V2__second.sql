alter table thing add name text;
