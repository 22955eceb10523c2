model: elmo
name: elmo
licence: Apache-2.0
trained_on_works: unknown
