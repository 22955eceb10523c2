model: lapata-lascarides
revision: 6f4eb3509da03cd3814274a2a49c71e7b9afeb7b59929ce2c2a0a5a506721546
licence: MIT
trained_on_works: "no"
